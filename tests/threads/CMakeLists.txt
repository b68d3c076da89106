tercet_test(threads SOURCES loops_test.cpp LIBRARIES Tercet::Tercet)
