target_sources(tercet_import PRIVATE
  accessors.cpp container.cpp document.cpp extras.cpp hierarchy.cpp images.cpp materials.cpp pose.cpp primitive.cpp
  scene.cpp schema.cpp uri_reader.cpp)
target_link_libraries(tercet_import PRIVATE PkgConfig::TINYGLTF PkgConfig::STB nlohmann_json::nlohmann_json)
