# The manual's code is built as a reader would build it, from the public headers alone.
if(TERCET_SANITIZE)
  return()
endif()
find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT TERCET_BUILD_PROGRAMS OR NOT Python3_Interpreter_FOUND)
  message(STATUS "The manual's tests are left out: they need Python 3.9 and the tercet program")
  return()
endif()

add_custom_target(manual_samples)
add_dependencies(manual_samples tercet)
add_dependencies(all_tests manual_samples)
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
set(CMAKE_UNITY_BUILD OFF)
add_compile_options(${test_options})
link_libraries(Tercet::Tercet)

function(tercet_sample_program name folder)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
  add_dependencies(manual_samples ${name})
endfunction()

function(tercet_manual_test name)
  add_test(NAME manual.${name} COMMAND ${ARGN})
  set_tests_properties(manual.${name} PROPERTIES LABELS manual FAIL_REGULAR_EXPRESSION "warning: "
    ENVIRONMENT "TERCET=$<TARGET_FILE:tercet>;TERCET_SHADER_CACHE=${PROJECT_BINARY_DIR}/tests/shaders")
endfunction()

# The pages decide which programs there are, so they are read while configuring. Unchanged sources are left untouched.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${CMAKE_CURRENT_SOURCE_DIR}/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${pages})
set(samples ${CMAKE_CURRENT_BINARY_DIR}/samples)
execute_process(COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/samples.py --write ${samples}
  OUTPUT_VARIABLE programs COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.py ${samples}
  OUTPUT_VARIABLE steps COMMAND_ERROR_IS_FATAL ANY)

foreach(script pages reference)
  tercet_manual_test(${script} Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.py -v)
endforeach()

tercet_sample_program(sample_fragments ${samples} ${samples}/fragments.cpp)
foreach(program IN LISTS programs)
  tercet_sample_program(sample_${program} ${samples} ${samples}/${program}.cpp)
  tercet_manual_test(${program} sample_${program} --backend null --ticks 3)
endforeach()

# The tutorial's game runs after each step. A step that leaves game.cpp as it was needs no program of its own.
set(new_game ${PROJECT_SOURCE_DIR}/tools/new_game)
include_directories(${new_game})
add_library(tutorial_main OBJECT ${new_game}/main.cpp)
target_precompile_headers(tutorial_main PRIVATE <tercet/tercet.h>)
foreach(step IN LISTS steps)
  set(folder ${samples}/${step})
  file(MD5 ${folder}/game.cpp code)
  if(NOT code STREQUAL last_code)
    set(last_code ${code})
    set(game tutorial_${step})
    add_library(${game}_code OBJECT ${folder}/game.cpp)
    target_precompile_headers(${game}_code REUSE_FROM tutorial_main)
    tercet_sample_program(${game} ${folder} $<TARGET_OBJECTS:tutorial_main> $<TARGET_OBJECTS:${game}_code>)
  endif()
  tercet_manual_test(tutorial_${step} ${game} --backend null --ticks 60 --assets ${folder}/assets)
endforeach()

# The test that the tutorial ends with plays the game until it is won.
tercet_sample_program(tutorial_test ${folder} ${folder}/game_test.cpp $<TARGET_OBJECTS:${game}_code>)
target_precompile_headers(tutorial_test REUSE_FROM tutorial_main)
tercet_manual_test(tutorial_is_won tutorial_test)
