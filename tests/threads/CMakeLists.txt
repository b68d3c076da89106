tercet_test(threads SOURCES assets_test.cpp display_clock_test.cpp loops_test.cpp time_test.cpp LIBRARIES Tercet::Tercet)
