tercet_module(world
  SOURCES bodies.cpp cameras.cpp debug_lines.cpp effect_values.cpp engine_classes.cpp input.cpp look_maker.cpp look_passes.cpp model_spawning.cpp
          outside.cpp packet_writer.cpp simulation.cpp tick_functions.cpp world.cpp world_hash.cpp world_object.cpp
  USES reflect frame
  LIBRARIES PkgConfig::XXHASH)
