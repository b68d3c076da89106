target_sources(tercet_world PRIVATE light_hlsl.cpp light_spawning.cpp light_sync.cpp lights.cpp)
