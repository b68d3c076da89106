tercet_test(core SOURCES dds_test.cpp files_test.cpp math_test.cpp LIBRARIES tercet_core)
