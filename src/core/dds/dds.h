// DirectDraw Surface files: flat textures, arrays, cubes and volumes, with their mipmaps.
#pragma once

#include <tercet/core/image.h>

namespace tercet::detail {

// Once decoded, in all layers of the largest level.
inline constexpr std::size_t kMaxDdsBytes = std::size_t{1} << 29;
inline constexpr int kMaxDdsLayers = 2048;  // and each side of a volume

bool isDds(std::span<const std::byte> bytes);

// The room that decodeDds() will take, counted in Pixels; 0 for what it will refuse.
std::uint64_t ddsPixels(std::span<const std::byte> bytes);

// `name` stands for the file in an error.
Result<Image> decodeDds(std::span<const std::byte> bytes, const std::string& name);

}  // namespace tercet::detail
