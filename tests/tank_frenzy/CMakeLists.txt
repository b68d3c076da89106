if(NOT TERCET_BUILD_PROGRAMS)
  return()
endif()

tercet_test(tank_frenzy
  SOURCES combat_test.cpp menus_test.cpp whole_match_test.cpp ../programs/process.cpp
  LIBRARIES tank_frenzy_game)
target_compile_definitions(tank_frenzy_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(tank_frenzy_test tank_frenzy)
