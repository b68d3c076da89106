cmake_minimum_required(VERSION 3.25)
project(Tercet VERSION 0.1.0 DESCRIPTION "A code-first C++20 3D game engine" LANGUAGES CXX)

option(TERCET_BUILD_PROGRAMS "Build the tercet command, the examples, the game and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(TERCET_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TERCET_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(TERCET_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(TERCET_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
