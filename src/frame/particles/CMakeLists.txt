target_sources(tercet_frame PRIVATE particle_changes.cpp)
