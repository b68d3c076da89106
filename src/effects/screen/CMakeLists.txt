target_sources(tercet_effects PRIVATE screen_plan.cpp screen_script.cpp screen_textures.cpp script_commands.cpp)
