#pragma once

#include <optional>

#include "render/hud/glyph_atlas.h"
#include "render/hud/hud_quad.h"
#include "render/hud/typesetter.h"

namespace tercet::detail {

// Turns an element into quads, in pixels from the corner of its box.
class QuadMaker {
 public:
  explicit QuadMaker(GlyphAtlas& atlas) : atlas_(atlas) {}

  // `size` is the box's, in units, and `pixels` is the same once its edges lie between pixels.
  void make(const HudRecord& record, Vec2 size, Vec2 pixels, float pixelsPerUnit, std::vector<HudQuad>& quads);

 private:
  // One of a text's shadow, outline and letters.
  struct Coat {
    Color color;
    float outline;  // pixels, as is the next
    Vec2 offset;
  };

  void addShape(const HudShape& shape, const Image* image);
  void addBox(const HudBox& box, const HudShape& shape, float kind);
  void addWords(const HudRecord& record, const HudWords& words);
  void addCoat(const SetText& text, const HudWords& words, float em, const Coat& coat);
  void addGlyph(const SetText::Glyph& glyph, Vec2 pen, float em, bool bold, const Coat& coat);
  void addMissingGlyph(Vec2 pen, float em, const Coat& coat);

  GlyphAtlas& atlas_;
  std::optional<Typesetter> typesetter_;  // made for the first text

  // For one call of make().
  std::vector<HudQuad>* quads_ = nullptr;
  Vec2 size_{0}, pixels_{0};
  float unit_ = 1;
};

}  // namespace tercet::detail
