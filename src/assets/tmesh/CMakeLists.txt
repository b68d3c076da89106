target_sources(tercet_assets PRIVATE
  array_sections.cpp checksums.cpp geometry_hash.cpp packed_image.cpp read_tmesh.cpp section_reader.cpp
  section_stream.cpp write_tmesh.cpp)
target_link_libraries(tercet_assets PRIVATE PkgConfig::XXHASH PkgConfig::ZSTD Threads::Threads)
