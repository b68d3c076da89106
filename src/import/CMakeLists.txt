tercet_module(import
  SOURCES import_limits.cpp import_model.cpp
          gltf/accessors.cpp gltf/container.cpp gltf/document.cpp gltf/extras.cpp gltf/hierarchy.cpp gltf/images.cpp
          gltf/materials.cpp gltf/pose.cpp gltf/primitive.cpp gltf/scene.cpp gltf/schema.cpp gltf/uri_reader.cpp
  USES assets
  LIBRARIES PkgConfig::TINYGLTF PkgConfig::STB nlohmann_json::nlohmann_json)
