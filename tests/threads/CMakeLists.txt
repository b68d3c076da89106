tercet_test(threads SOURCES display_clock_test.cpp loops_test.cpp LIBRARIES Tercet::Tercet)
