#pragma once

#include <tiny_gltf.h>

#include <map>
#include <string>
#include <vector>

#include "import/gltf/extras.h"
#include "import/gltf/uri_reader.h"

namespace tercet::detail {

// A parsed file. Every index from one of its lists into another is in range or -1, every number fits a float, and
// every bufferView lies inside its buffer.
struct GltfDocument {
  tinygltf::Model model;        // with no buffers, and its images not yet read
  std::vector<ByteSpan> views;  // the bytes of each bufferView
  GltfExtras extras;
  std::map<int, std::vector<std::string>> targetNames;  // by mesh, where it gives any
};

// The result points into `bytes` and `uris`.
GltfDocument parseGltf(ByteSpan bytes, UriReader& uris, Warnings& warnings);

// glTF's indices are signed.
template <class List>
auto& item(List& list, int index) {
  return list[static_cast<std::size_t>(index)];
}

}  // namespace tercet::detail
