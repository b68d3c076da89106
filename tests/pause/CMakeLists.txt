tercet_test(pause SOURCES pause_test.cpp LIBRARIES Tercet::Tercet)
