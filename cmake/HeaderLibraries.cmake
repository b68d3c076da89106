# vcpkg has stb and tinygltf only as headers, so their code is compiled here, under the names that Debian's builds have.

# tercet_header_library(NAME header source)
function(tercet_header_library name header source)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES stb REQUIRED)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${name}.cpp CONTENT "${source}")
  add_library(tercet_${name} STATIC ${PROJECT_BINARY_DIR}/${name}.cpp)
  target_include_directories(tercet_${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${${name}_INCLUDE_DIR}>)
  add_library(PkgConfig::${name} ALIAS tercet_${name})
endfunction()

tercet_header_library(STB stb_image.h [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
tercet_header_library(TINYGLTF tiny_gltf.h [[
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
]])
target_link_libraries(tercet_TINYGLTF PRIVATE tercet_STB nlohmann_json::nlohmann_json)
