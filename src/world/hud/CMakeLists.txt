target_sources(tercet_world PRIVATE hud_sync.cpp)
