# How the project's own libraries and programs are declared.

if(TERCET_SANITIZE)
  add_compile_options(-fsanitize=${TERCET_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TERCET_SANITIZE})
  add_library(tercet_sanitizer_options OBJECT cmake/sanitizer_options.cpp)
  link_libraries(tercet_sanitizer_options)
endif()

# The libraries can go into a shared object, as they do under Wine. Programs get the same flag, so that one precompiled
# header serves both.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT WIN32)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  set(CMAKE_CXX_COMPILE_OPTIONS_PIE -fPIC)
endif()

# A target whose precompiled header others reuse: the libraries that nearly every file includes, and those named.
function(tercet_common_headers target)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${target} OBJECT ${source})
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${target} PRIVATE glm::glm)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <optional> <set> <span>
    <string> <unordered_map> <variant> <vector> <glm/glm.hpp> <glm/gtc/quaternion.hpp> ${ARGN})
endfunction()

function(tercet_compile_options target)
  if(NOT MSVC)
    # Fused multiply-adds would make results depend on the processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -ffp-contract=off -fno-math-errno)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${TERCET_WARNINGS_AS_ERRORS})
  if(NOT target STREQUAL tercet_headers)
    target_precompile_headers(${target} REUSE_FROM tercet_headers)
  endif()
endfunction()

tercet_common_headers(tercet_headers)
tercet_compile_options(tercet_headers)

# Adds each folder below the current one that has a CMakeLists.txt, except those named.
macro(tercet_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set(excepted ${ARGN})
    if(NOT folder IN_LIST excepted)
      add_subdirectory(${folder})
    endif()
  endforeach()
endmacro()

# tercet_module(name SOURCES ... [USES modules...] [LIBRARIES ...])
# A module may include the modules that it uses, and what those use. Any other include fails the build.
# A subfolder adds its own sources to the module.
function(tercet_module name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES;LIBRARIES")
  set(target tercet_${name})
  add_library(${target} STATIC ${ARG_SOURCES})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
  target_link_libraries(${target} PUBLIC glm::glm PRIVATE fmt::fmt ${ARG_LIBRARIES})
  tercet_compile_options(${target})

  set(allowed ${name})
  foreach(used IN LISTS ARG_USES)
    target_link_libraries(${target} PUBLIC tercet_${used})
    get_target_property(inherited tercet_${used} TERCET_MAY_INCLUDE)
    list(APPEND allowed ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES TERCET_MAY_INCLUDE "${allowed}")
  list(JOIN allowed "," allowed)
  add_custom_command(TARGET ${target} PRE_LINK VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DMODULE=${name} -DALLOWED=${allowed}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  tercet_add_subfolders()
endfunction()

# tercet_program(name sources...): a program that sees the public headers alone.
function(tercet_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE Tercet::Tercet)
  tercet_compile_options(${name})
endfunction()
