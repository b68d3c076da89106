target_sources(tercet_render PRIVATE deformed_part.cpp drawn_rig.cpp poser.cpp)
