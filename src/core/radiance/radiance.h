// Radiance .hdr pictures, with CRLF in the header or rows stored from the bottom too. A truncated one is an error.
#pragma once

#include <tercet/core/image.h>

namespace tercet::detail {

// As many as 8192 x 4096, which takes half a gigabyte.
inline constexpr std::size_t kMaxRadiancePixels = std::size_t{1} << 25;

bool isRadiance(std::span<const std::byte> bytes);

// `name` stands for the file in an error.
Result<Image> decodeRadiance(std::span<const std::byte> bytes, const std::string& name);

}  // namespace tercet::detail
