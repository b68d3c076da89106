target_sources(tercet_debugger PRIVATE
  asset_chooser.cpp input_section.cpp inspector_panel.cpp look_section.cpp object_chooser.cpp parameter_fields.cpp
  value_fields.cpp)
