#pragma once

#include <tercet/core/image.h>

#include <algorithm>
#include <cstdlib>

namespace tercet::test {

// The share of pixels whose channels are all within 4 levels of the other picture's.
inline double agreement(const Image& a, const Image& b) {
  if (a.width != b.width || a.height != b.height || a.pixels.empty()) return 0;
  std::size_t alike = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Pixel p = a.pixels[i], q = b.pixels[i];
    alike += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) <= 4 ? 1 : 0;
  }
  return static_cast<double>(alike) / static_cast<double>(a.pixels.size());
}

}  // namespace tercet::test
