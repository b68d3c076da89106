target_sources(tercet_world PRIVATE particle_sync.cpp)
