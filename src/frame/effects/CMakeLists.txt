target_sources(tercet_frame PRIVATE effect_changes.cpp)
