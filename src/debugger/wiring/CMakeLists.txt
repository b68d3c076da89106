target_sources(tercet_debugger PRIVATE connections_panel.cpp deliveries_panel.cpp strands.cpp wire_form.cpp)
