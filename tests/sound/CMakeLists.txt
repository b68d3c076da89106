# crowd_test.cpp replaces operator new for the whole program, with one that only counts.
tercet_test(sound
  SOURCES crowd_test.cpp files_test.cpp hearing_test.cpp music_test.cpp sound_fixture.cpp speakers_test.cpp timing_test.cpp
  LIBRARIES Tercet::Tercet PkgConfig::SNDFILE)
target_compile_definitions(sound_test PRIVATE TERCET_GAME_SOUNDS="${PROJECT_SOURCE_DIR}/games/tank_frenzy/assets/sounds")
