if(NOT TERCET_DEBUGGER)
  return()
endif()

tercet_test(debugger
  SOURCES editing_test.cpp handles_test.cpp input_test.cpp picking_test.cpp shell_test.cpp tree_test.cpp user.cpp
  LIBRARIES Tercet::Tercet tercet_debugger imgui::imgui)

if(TERCET_BUILD_PROGRAMS)
  target_sources(debugger_test PRIVATE window_test.cpp ../programs/process.cpp)
  target_compile_definitions(debugger_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  add_dependencies(debugger_test tercet)
endif()
