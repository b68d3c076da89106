target_sources(tercet_import PRIVATE fbx.cpp)
target_link_libraries(tercet_import PRIVATE ZLIB::ZLIB)
