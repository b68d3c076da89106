tercet_test(core SOURCES files_test.cpp math_test.cpp LIBRARIES tercet_core)
