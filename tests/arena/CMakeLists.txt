tercet_test(arena SOURCES arena_test.cpp LIBRARIES Tercet::Tercet)
target_compile_definitions(arena_test PRIVATE TERCET_GAME_ASSETS="${PROJECT_SOURCE_DIR}/games/tank_frenzy/assets")
