target_sources(tercet_levels PRIVATE
  kept_assets.cpp level_change.cpp object_remaker.cpp property_restorer.cpp save_file.cpp saved_game.cpp saved_world.cpp
  value_coder.cpp world_capture.cpp world_restore.cpp)
target_link_libraries(tercet_levels PRIVATE PkgConfig::XXHASH PkgConfig::ZSTD)
