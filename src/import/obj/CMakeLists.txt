target_sources(tercet_import PRIVATE
  mtl.cpp mtl_library.cpp obj.cpp obj_meshes.cpp obj_parser.cpp obj_statements.cpp)
target_link_libraries(tercet_import PRIVATE tinyobjloader::tinyobjloader PkgConfig::STB)
