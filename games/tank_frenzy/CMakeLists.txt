# All but main() is a library, so that the tests and the benchmark run the game's own code.
add_library(tank_frenzy_game STATIC
  commander.cpp dashboard.cpp frenzy.cpp game.cpp match.cpp menus.cpp pickup.cpp preferences.cpp robot.cpp shell.cpp
  show.cpp siege.cpp tank.cpp unit.cpp)
target_include_directories(tank_frenzy_game INTERFACE ..)
target_link_libraries(tank_frenzy_game PUBLIC Tercet::Tercet)
tercet_compile_options(tank_frenzy_game)

tercet_program(tank_frenzy main.cpp)
target_link_libraries(tank_frenzy PRIVATE tank_frenzy_game)

# The assets go where the program looks for them, whatever the working folder.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/assets assets/*)
foreach(asset IN LISTS assets)
  configure_file(assets/${asset} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/assets/tank_frenzy/${asset} COPYONLY)
endforeach()
