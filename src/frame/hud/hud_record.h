// One HUD element as the renderer knows it: a box with shapes and words in it. Lengths are in units.
#pragma once

#include <tercet/assets/material.h>

#include <string>
#include <vector>

#include "core/slab.h"

namespace tercet::detail {

inline constexpr float kHudUnitsHigh = 720;

struct HudBox {
  Vec2 corner{0}, size{0};

  bool holds(Vec2 point) const {
    return point.x >= corner.x && point.y >= corner.y && point.x < corner.x + size.x && point.y < corner.y + size.y;
  }
};

// Both threads place boxes by this, so what is clicked is what is seen.
struct HudPlacement {
  Vec2 anchor{0};  // in fractions of the box, and of its frame
  Vec2 offset{0};
  Vec2 size{0};  // negative for the frame's

  HudBox in(const HudBox& frame) const {
    const Vec2 own(size.x < 0 ? frame.size.x : size.x, size.y < 0 ? frame.size.y : size.y);
    return {frame.corner + anchor * (frame.size - own) + offset, own};
  }
};

// A part of an element's box. Each corner is a fraction of its size, moved by an offset.
struct HudPart {
  Vec2 from{0}, to{1};
  Vec2 fromOffset{0}, toOffset{0};

  HudBox of(Vec2 size) const { return {from * size + fromOffset, (to - from) * size + toOffset - fromOffset}; }
};

struct HudShape {
  HudPart part{};
  Color color{};
  float radius = 0;
  float ring = 0;  // above 0, only so much inside its edge is drawn
  float angle = 0;
  Vec2 cropFrom{0}, cropTo{1};  // of the record's image
};

struct HudWords {
  enum class Overflow : std::uint8_t { Spill, Wrap, Shrink };

  HudPart part{};
  Vec2 anchor{0};   // of the block of lines within the part, in fractions
  float align = 0;  // of each line within the block
  Overflow overflow = Overflow::Spill;
  float size = 0, lineSpacing = 1;
  bool bold = false;
  Color color{};
  float outline = 0;
  Color outlineColor{}, shadowColor{0, 0, 0, 0};
  std::size_t first = 0, length = 0;  // in the record's text
};

struct HudFont {
  std::string file;
  std::vector<std::byte> bytes;
};

// Its parent, and whether it is hidden, come in the slot's StateRecord as any object's do.
struct HudRecord {
  // The rest of a text is not drawn.
  static constexpr std::size_t kMostTextBytes = 16384;

  std::uint32_t slot = kNone;
  std::int64_t serial = 0;  // higher for one spawned later; 0 if the slot no longer has one
  int order = 0;
  std::uint32_t camera = kNone;
  bool inWorld = false;
  float lift = 0, maxDistance = 0, opacity = 1;
  HudPlacement placement{};

  std::vector<HudShape> shapes{};  // these are drawn first
  std::vector<HudWords> words{};
  std::string text{};
  ImagePtr image{};                       // on every shape
  std::shared_ptr<const HudFont> font{};  // null for the built-in one

  void addWords(std::string_view utf8, HudWords how) {
    how.first = text.size();
    text += utf8.substr(0, kMostTextBytes);
    how.length = text.size() - how.first;
    words.push_back(how);
  }
};

}  // namespace tercet::detail
