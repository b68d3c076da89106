target_sources(tercet_debugger PRIVATE
  batch_sharing.cpp batches_panel.cpp chrome_trace.cpp collider_lines.cpp culling_panel.cpp memory_panel.cpp plots.cpp
  report_session.cpp shape_outlines.cpp timing_history.cpp timing_panel.cpp world_memory.cpp)
target_link_libraries(tercet_debugger PRIVATE nlohmann_json::nlohmann_json)
