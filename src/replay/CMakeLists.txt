tercet_module(replay
  SOURCES live_input.cpp play_log.cpp playthrough.cpp recorder.cpp recording.cpp
  USES edits
  LIBRARIES PkgConfig::XXHASH)
target_compile_definitions(tercet_replay PRIVATE TERCET_VERSION="${PROJECT_VERSION}")
