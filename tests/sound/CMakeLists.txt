tercet_test(sound
  SOURCES crowd_test.cpp files_test.cpp hearing_test.cpp music_test.cpp saving_test.cpp sound_fixture.cpp
          speakers_test.cpp timing_test.cpp ../support/allocations.cpp
  LIBRARIES Tercet::Tercet PkgConfig::SNDFILE)
target_compile_definitions(sound_test PRIVATE TERCET_GAME_SOUNDS="${PROJECT_SOURCE_DIR}/games/tank_frenzy/assets/sounds")

if(TERCET_BUILD_PROGRAMS)
  target_sources(sound_test PRIVATE window_test.cpp ../programs/process.cpp)
  target_compile_definitions(sound_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  add_dependencies(sound_test tercet)
endif()
