target_sources(tercet_render PRIVATE screen_effects.cpp screen_quad.cpp screen_targets.cpp)
