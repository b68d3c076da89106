target_sources(tercet_world PRIVATE
  action_table.cpp actions.cpp bindings_file.cpp key_names.cpp rebinding.cpp seats.cpp)
