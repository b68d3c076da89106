# These need Wine, so they are left out of the default build and of CTest. ./dev d3d11 test runs them.
if(NOT TARGET wine_layer OR NOT TERCET_BUILD_PROGRAMS)
  return()
endif()

# Apart from the rest, since Windows's headers define many common words.
add_library(d3d11_spy OBJECT EXCLUDE_FROM_ALL driver_spy.cpp pads_test.cpp)
set_target_properties(d3d11_spy PROPERTIES UNITY_BUILD OFF)
target_include_directories(d3d11_spy PRIVATE .. ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(d3d11_spy SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
target_link_libraries(d3d11_spy PRIVATE wine_headers glm::glm GTest::gtest)

add_library(d3d11_test OBJECT EXCLUDE_FROM_ALL driver_test.cpp effect_scenes.cpp same_picture_test.cpp scenes.cpp
  mixed_test.cpp shoot.cpp window_test.cpp)
target_link_libraries(d3d11_test PRIVATE Tercet::Tercet test_support GTest::gtest_main)
target_compile_options(d3d11_test PRIVATE ${test_options})
target_include_directories(d3d11_test SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR} ${PROJECT_SOURCE_DIR}/bench/peers)
target_compile_definitions(d3d11_test PRIVATE TERCET_SOURCES="${PROJECT_SOURCE_DIR}")
target_precompile_headers(d3d11_test REUSE_FROM test_headers)
tercet_wine_program(d3d11_test ${PROJECT_BINARY_DIR}/tests d3d11_spy)

# The suite for every device, once its own folder has been read.
cmake_language(DEFER DIRECTORY .. CALL tercet_wine_program gpu_test ${PROJECT_BINARY_DIR}/tests)

# A Linux program, which runs the command and the game under Wine as a user would.
add_executable(d3d11_programs_test EXCLUDE_FROM_ALL programs_test.cpp ../programs/process.cpp)
target_link_libraries(d3d11_programs_test PRIVATE test_support GTest::gtest_main)
target_compile_options(d3d11_programs_test PRIVATE ${test_options})
target_precompile_headers(d3d11_programs_test REUSE_FROM test_headers)
target_compile_definitions(d3d11_programs_test PRIVATE
  TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" TERCET_SOURCES="${PROJECT_SOURCE_DIR}")
set_target_properties(d3d11_programs_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
