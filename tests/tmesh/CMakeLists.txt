tercet_test(tmesh
  SOURCES faults_test.cpp format_test.cpp optimize_test.cpp sample_models.cpp
  LIBRARIES tercet_import)
target_compile_definitions(tmesh_test PRIVATE TERCET_TMESH_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
