#pragma once

#include <tercet/core/math.h>

#include <cstdint>

namespace tercet::detail {

// Two colliders that touch.
struct Touch {
  std::uint32_t a = 0, b = 0;
  Vec3 point{0};
  Vec3 normal{0};  // out of b, towards a
  float impulse = 0;
};

}  // namespace tercet::detail
