# One game, linked in each of the two ways.
foreach(variant Runtime Tercet)
  add_executable(game_with_${variant} linked_game.cpp)
  target_link_libraries(game_with_${variant} PRIVATE Tercet::${variant})
  set_target_properties(game_with_${variant} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

tercet_test(assets
  SOURCES background_test.cpp linking_test.cpp loading_test.cpp meshes_test.cpp reload_test.cpp update_test.cpp
          ../programs/process.cpp ../render/recorded_engine.cpp
  LIBRARIES Tercet::Tercet)
target_compile_definitions(assets_test PRIVATE TERCET_PROGRAMS="${PROJECT_BINARY_DIR}/tests" TERCET_NM="${CMAKE_NM}")
add_dependencies(assets_test game_with_Runtime game_with_Tercet)
