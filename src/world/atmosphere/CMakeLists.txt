target_sources(tercet_world PRIVATE atmosphere_sync.cpp)
