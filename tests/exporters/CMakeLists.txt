find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT TERCET_BUILD_PROGRAMS OR NOT Python3_Interpreter_FOUND)
  message(STATUS "The exporters' tests are left out: they need Python 3.9 and the tercet program")
  return()
endif()

foreach(program maya blender)
  add_test(NAME exporters.${program} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${program}_test.py -v)
  set_tests_properties(exporters.${program} PROPERTIES
    LABELS exporters ENVIRONMENT TERCET=$<TARGET_FILE:tercet> SKIP_RETURN_CODE 77)
endforeach()
