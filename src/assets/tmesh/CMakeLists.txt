target_sources(tercet_assets PRIVATE packed_image.cpp read_tmesh.cpp section_reader.cpp write_tmesh.cpp)
target_link_libraries(tercet_assets PRIVATE PkgConfig::XXHASH PkgConfig::ZSTD)
