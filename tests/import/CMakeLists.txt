tercet_test(import
  SOURCES gltf_file.cpp gltf_geometry_test.cpp gltf_material_test.cpp gltf_input_test.cpp gltf_motion_test.cpp
  LIBRARIES tercet_import)
