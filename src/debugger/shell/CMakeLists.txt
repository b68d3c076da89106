target_sources(tercet_debugger PRIVATE
  fonts.cpp help.cpp input_feed.cpp input_router.cpp layout.cpp notices.cpp save_dialog.cpp shell.cpp tool_bar.cpp
  ui_context.cpp)
