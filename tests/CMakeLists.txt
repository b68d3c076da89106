find_package(GTest REQUIRED)
include(GoogleTest)

set(TERCET_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH "Sample models; tests that need them skip without")

add_library(test_support STATIC support/scratch_folder.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PRIVATE TERCET_CORPUS="${TERCET_CORPUS}")
target_link_libraries(test_support PUBLIC tercet_core GTest::gmock GTest::gtest fmt::fmt)

# Optimising the tests themselves would double the build's time and check nothing more.
set(test_options -O0 -ffp-contract=off)
tercet_common_headers(test_headers <fmt/format.h> <gmock/gmock.h>)
target_compile_options(test_headers PRIVATE ${test_options})
target_link_libraries(test_headers PRIVATE GTest::gmock fmt::fmt)

# Builds the tests and the programs that they run.
add_custom_target(all_tests)

# tercet_test(name SOURCES ... LIBRARIES ...) makes the program name_test; its tests carry the label name.
function(tercet_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${ARG_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${ARG_LIBRARIES} test_support GTest::gtest_main)
  target_compile_options(${name}_test PRIVATE ${test_options})
  target_precompile_headers(${name}_test REUSE_FROM test_headers)
  add_dependencies(all_tests ${name}_test)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${name} ENVIRONMENT TERCET_SHADER_CACHE=${PROJECT_BINARY_DIR}/tests/shaders)
endfunction()

tercet_add_subfolders()
