find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_Interpreter_FOUND OR NOT LINUX)
  message(STATUS "The tests of shipping are left out: they need Linux and Python 3.9")
  return()
endif()

set(environment
  TERCET=$<TARGET_FILE:tercet> TERCET_BUILD=${PROJECT_BINARY_DIR} TERCET_CONFIG=$<CONFIG> CXX=${CMAKE_CXX_COMPILER}
  TERCET_NO_PCH=$<BOOL:${CMAKE_DISABLE_PRECOMPILE_HEADERS}> TERCET_SHADER_CACHE=${PROJECT_BINARY_DIR}/tests/shaders)
function(tercet_shipping_test name label)
  add_test(NAME ship.${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py -v)
  set_tests_properties(ship.${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}" ${ARGN})
endfunction()

add_dependencies(all_tests tercet)
tercet_shipping_test(new ship)
tercet_shipping_test(pack ship)

# These build a game with no sanitizer, and the last the whole engine again.
if(TERCET_INSTALL)
  add_dependencies(all_tests tercet_without_importers)
  tercet_shipping_test(installed ship)
endif()
if(NOT TERCET_SANITIZE)
  tercet_shipping_test(fetched fetch PROCESSORS 2 TIMEOUT 1200 COST 100)
endif()
