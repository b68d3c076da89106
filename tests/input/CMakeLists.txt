tercet_test(input
  SOURCES actions_test.cpp bindings_file_test.cpp pads_test.cpp rebinding_test.cpp replay_test.cpp sdl_pads_test.cpp
  LIBRARIES Tercet::Tercet SDL2::SDL2)
target_compile_definitions(input_test PRIVATE TERCET_SOURCES="${PROJECT_SOURCE_DIR}")
if(TERCET_DEBUGGER)
  target_sources(input_test PRIVATE debugger_test.cpp)
endif()
