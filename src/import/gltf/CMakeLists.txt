target_sources(tercet_import PRIVATE
  accessors.cpp animations.cpp container.cpp deformers.cpp document.cpp extras.cpp hierarchy.cpp images.cpp
  materials.cpp meshes.cpp optics.cpp primitive.cpp scene.cpp schema.cpp uri_reader.cpp)
target_link_libraries(tercet_import PRIVATE PkgConfig::TINYGLTF PkgConfig::STB nlohmann_json::nlohmann_json)
