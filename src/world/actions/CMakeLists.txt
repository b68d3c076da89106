target_sources(tercet_world PRIVATE action_table.cpp)
