#pragma once

#include <cstddef>
#include <span>

namespace tercet::detail {

// The font file that the build has embedded. Empty if it found none.
std::span<const std::byte> builtInFont();

}  // namespace tercet::detail
