#pragma once

#include <cstddef>
#include <span>

namespace tercet::detail::tmesh {

// Fills in the checksums of a whole file, for as much of it as its directory describes.
void writeChecksums(std::span<std::byte> file);

}  // namespace tercet::detail::tmesh
