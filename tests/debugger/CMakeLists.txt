if(NOT TERCET_DEBUGGER)
  return()
endif()

tercet_test(debugger
  SOURCES handles_test.cpp input_test.cpp picking_test.cpp shell_test.cpp tree_test.cpp user.cpp
  LIBRARIES Tercet::Tercet tercet_debugger imgui::imgui)
