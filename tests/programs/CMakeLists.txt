if(NOT TERCET_BUILD_PROGRAMS)
  return()
endif()

tercet_test(programs
  SOURCES command_test.cpp example_test.cpp process.cpp window_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json)
target_compile_definitions(programs_test PRIVATE
  TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" TERCET_SOURCES="${PROJECT_SOURCE_DIR}")
add_dependencies(programs_test tercet animation hello hud extrapolation million tank_frenzy bench_tercet)
