target_sources(tercet_frame PRIVATE hud_changes.cpp)
