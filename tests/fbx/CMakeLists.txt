tercet_test(fbx
  SOURCES fbx_file.cpp fbx_animation_test.cpp fbx_deformer_test.cpp fbx_geometry_test.cpp fbx_input_test.cpp
          fbx_material_test.cpp fbx_maya_test.cpp fbx_node_test.cpp
  LIBRARIES tercet_import ZLIB::ZLIB)
