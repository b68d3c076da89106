tercet_test(core SOURCES arrays_test.cpp dds_test.cpp files_test.cpp math_test.cpp LIBRARIES tercet_core)
