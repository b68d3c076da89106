tercet_module(world
  SOURCES bodies.cpp debug_lines.cpp engine_classes.cpp input.cpp packet_writer.cpp simulation.cpp
          tick_functions.cpp world.cpp world_hash.cpp world_object.cpp
  USES reflect frame
  LIBRARIES PkgConfig::XXHASH)
