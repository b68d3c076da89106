tercet_test(obj SOURCES geometry_test.cpp material_test.cpp texture_files_test.cpp LIBRARIES tercet_import)
