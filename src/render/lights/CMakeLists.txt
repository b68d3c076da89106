target_sources(tercet_render PRIVATE light_grid.cpp light_table.cpp lighting.cpp shadow_atlas.cpp)
