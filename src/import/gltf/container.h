// The two forms of a glTF file: JSON text, or a .glb that wraps JSON and one buffer.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tercet::detail {

using ByteSpan = std::span<const std::byte>;

struct GltfContainer {
  std::string json;                  // UTF-8
  std::optional<ByteSpan> binary{};  // points into the file's bytes
  bool isText = true;
};

// True also for the truncated start of either form.
bool looksLikeGltf(std::string_view bytes);

GltfContainer openGltfContainer(ByteSpan bytes);

}  // namespace tercet::detail
