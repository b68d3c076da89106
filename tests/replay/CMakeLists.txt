if(NOT TERCET_BUILD_PROGRAMS)
  return()
endif()

tercet_test(replay
  SOURCES arena.cpp format_test.cpp main.cpp process_test.cpp record_test.cpp rewind_test.cpp ../programs/process.cpp
  LIBRARIES Tercet::Tercet)
target_compile_definitions(replay_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  TERCET_SOURCES="${PROJECT_SOURCE_DIR}" TERCET_REPLAY_TEST="$<TARGET_FILE:replay_test>")
add_dependencies(replay_test tercet)
