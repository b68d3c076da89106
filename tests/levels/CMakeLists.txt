tercet_test(levels
  SOURCES loading_test.cpp mistakes_test.cpp playing_test.cpp saving_test.cpp
  LIBRARIES Tercet::Tercet)
target_compile_definitions(levels_test PRIVATE TERCET_SOURCES="${PROJECT_SOURCE_DIR}")
