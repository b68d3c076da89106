target_sources(tercet_render PRIVATE atmosphere_pass.cpp panorama.cpp procedural_sky.cpp)
