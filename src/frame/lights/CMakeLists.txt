target_sources(tercet_frame PRIVATE light_changes.cpp)
