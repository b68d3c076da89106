tercet_module(import
  SOURCES import_limits.cpp import_model.cpp map_packer.cpp polygon_cutter.cpp texture_files.cpp
  USES assets)
