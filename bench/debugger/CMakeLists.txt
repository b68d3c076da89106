if(NOT TERCET_DEBUGGER)
  return()
endif()

# It clicks the debugger's tabs by name, so it sees the engine's own headers.
tercet_program(bench_debugger main.cpp debugged_game.cpp)
target_include_directories(bench_debugger PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(bench_debugger SYSTEM PRIVATE ../peers ${SIMDE_INCLUDE_DIR})
target_link_libraries(bench_debugger PRIVATE tercet_debugger imgui::imgui)
