tercet_module(levels
  SOURCES asset_reader.cpp asset_writer.cpp atmosphere_keys.cpp builder.cpp building.cpp building_twins.cpp capture.cpp
          class_reference.cpp drafter.cpp field_reader.cpp json.cpp json_parser.cpp level.cpp level_files.cpp
          level_writer.cpp linker.cpp losses.cpp material_reader.cpp mesh_reader.cpp model_level.cpp model_lights.cpp
          name_table.cpp notation.cpp parameter_notation.cpp resolver.cpp schema.cpp spare_world.cpp values.cpp
          wording.cpp
  USES world
  LIBRARIES nlohmann_json::nlohmann_json)
