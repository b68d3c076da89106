// TrueType files that the build found on its machine. Each is empty if it found none.
#pragma once

#include <span>

namespace tercet::detail {

using FontBytes = std::span<const unsigned char>;

FontBytes embeddedTextFont();
FontBytes embeddedStrongFont();
FontBytes embeddedIconFont();

}  // namespace tercet::detail
