target_sources(tercet_world PRIVATE particle_emitter.cpp particle_sync.cpp spray_limits.cpp)
