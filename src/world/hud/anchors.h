#pragma once

#include <tercet/world/hud_elements.h>

namespace tercet::detail {

// As fractions of a box, from its top left corner.
inline Vec2 sharesOf(Anchor anchor) {
  const int column = static_cast<int>(anchor) % 3, row = static_cast<int>(anchor) / 3;
  return Vec2(column, row) / 2.0f;
}

}  // namespace tercet::detail
