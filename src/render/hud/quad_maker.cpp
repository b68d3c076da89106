#include "render/hud/quad_maker.h"

#include <algorithm>
#include <limits>

#include "core/srgb.h"

namespace tercet::detail {
namespace {

constexpr std::array<Vec2, 4> kHudQuadCorners{Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)};

// Far outside any picture, and still exact in a float. Pixels.
constexpr float kHudReach = 1 << 20;

// Ems. The baseline is placed so that capitals are in the middle of their line, in any font.
constexpr float kCapitalHeight = 0.71f, kTextShadowOffset = 0.05f, kWidestTextOutline = 0.25f;

// Smaller letters are placed to a quarter of a pixel, or their spacing would be uneven. Pixels.
constexpr float kLargestShiftedEm = 32;

// NaN gives 0.
float upTo(float value, float most) { return value > 0 ? std::min(value, most) : 0; }

Vec4 storedColor(Color color) {
  return {encodeSrgb(upTo(color.r, 1)), encodeSrgb(upTo(color.g, 1)), encodeSrgb(upTo(color.b, 1)), upTo(color.a, 1)};
}

// A part of a sheet that is magnified would show a little of its neighbours along its edges.
void keepInsideCrop(HudShape& shape, Vec2 texels, Vec2 pixels) {
  if (shape.cropFrom == Vec2(0) && shape.cropTo == Vec2(1)) return;
  const Vec2 span = shape.cropTo - shape.cropFrom;
  const Vec2 inset = glm::sign(span) * glm::max(0.5f / texels - 0.5f * glm::abs(span) / pixels, 0.0f);
  shape.cropFrom += inset;
  shape.cropTo -= inset;
}

int quartersIn(float pixels) { return static_cast<int>(std::lround(4 * pixels)); }

}  // namespace

void QuadMaker::make(const HudRecord& record, Vec2 size, Vec2 pixels, float pixelsPerUnit,
                     std::vector<HudQuad>& quads) {
  quads_ = &quads;
  size_ = size;
  pixels_ = pixels;
  unit_ = pixelsPerUnit;
  quads.clear();
  for (const HudShape& shape : record.shapes) addShape(shape, record.image.get());
  for (const HudWords& words : record.words) addWords(record, words);
}

// Edges lie between pixels, and what has any size at all shows.
void QuadMaker::addShape(const HudShape& shape, const Image* image) {
  const HudPart& part = shape.part;
  if (const Vec2 size = part.of(size_).size; !(size.x > 1e-4f && size.y > 1e-4f)) return;
  const Vec2 from = glm::round(part.from * pixels_) + glm::round(part.fromOffset * unit_);
  const Vec2 to = glm::round(part.to * pixels_ + glm::round(part.toOffset * unit_));
  HudShape scaled = shape;
  scaled.radius *= unit_;
  if (shape.ring > 0) scaled.ring = std::max(std::round(shape.ring * unit_), 1.0f);
  const HudBox box{from, glm::max(to - from, 1.0f)};
  if (image) keepInsideCrop(scaled, Vec2(image->width, image->height), box.size);
  addBox(box, scaled, image ? HudVertex::kImage : HudVertex::kBox);
}

// All in pixels.
void QuadMaker::addBox(const HudBox& box, const HudShape& shape, float kind) {
  const Vec4 color = storedColor(shape.color);
  if (color.a == 0) return;
  const Vec2 half = box.size / 2.0f, along(std::cos(shape.angle), std::sin(shape.angle));
  const Vec4 form(half, upTo(shape.radius, std::min(half.x, half.y)), shape.ring > 0 ? shape.ring : kHudReach);
  const Vec2 reach = half + (shape.angle != 0 ? 1.0f : 0.0f);  // room for a soft edge
  HudQuad& quad = quads_->emplace_back();
  for (std::size_t i = 0; i < quad.size(); ++i) {
    const Vec2 at = (2.0f * kHudQuadCorners[i] - 1.0f) * reach;
    const Vec2 uv = glm::mix(shape.cropFrom, shape.cropTo, 0.5f + at / box.size);
    quad[i] = {box.corner + half + at.x * along + at.y * Vec2(-along.y, along.x), kind, form, uv, at, color};
  }
}

void QuadMaker::addWords(const HudRecord& record, const HudWords& words) {
  if (words.length == 0 || !(words.size > 0)) return;
  if (!typesetter_) typesetter_.emplace();
  const float room = words.part.of(size_).size.x / words.size;
  const bool wraps = words.overflow == HudWords::Overflow::Wrap;
  const SetText& text = typesetter_->set(std::string_view(record.text).substr(words.first, words.length), record.font,
                                         words.bold, wraps ? room : std::numeric_limits<float>::infinity());
  const bool shrinks = words.overflow == HudWords::Overflow::Shrink && text.width > room;
  const float em = upTo(words.size * unit_ * (shrinks ? room / text.width : 1), kHudReach);
  if (em < 1) return;

  const float outline = upTo(words.outline * unit_, em * kWidestTextOutline);
  addCoat(text, words, em, {words.shadowColor, outline, Vec2(std::max(std::round(em * kTextShadowOffset), 1.0f))});
  if (outline > 0) addCoat(text, words, em, {words.outlineColor, outline, Vec2(0)});
  addCoat(text, words, em, {words.color, 0, Vec2(0)});
}

void QuadMaker::addCoat(const SetText& text, const HudWords& words, float em, const Coat& coat) {
  if (!(coat.color.a > 0)) return;
  const HudBox part = words.part.of(size_);
  const Vec2 room = part.size * unit_;
  const float pitch = words.lineSpacing * em;
  const Vec2 block(words.overflow == HudWords::Overflow::Wrap ? room.x : text.width * em,
                   pitch * static_cast<float>(text.lines.size()));
  Vec2 start = part.corner * unit_ + words.anchor * (room - block) + Vec2(0, (pitch + kCapitalHeight * em) / 2);
  for (const SetText::Line& line : text.lines) {
    const Vec2 pen = glm::round(start + Vec2(words.align * (block.x - line.width * em), 0)) + coat.offset;
    for (std::size_t i = line.first; i < line.end; ++i)
      addGlyph(text.glyphs[i], pen + text.glyphs[i].position * em, em, words.bold, coat);
    start.y += pitch;
  }
}

void QuadMaker::addGlyph(const SetText::Glyph& glyph, Vec2 pen, float em, bool bold, const Coat& coat) {
  if (!(std::abs(pen.x) < kHudReach && std::abs(pen.y) < kHudReach)) return;
  if (!glyph.face) return addMissingGlyph(pen, em, coat);

  const float magnified = std::max(em / atlas_.largestEm(), 1.0f);
  const bool shifts = em <= kLargestShiftedEm && magnified == 1;
  const int across = shifts ? quartersIn(pen.x) : 4 * static_cast<int>(std::lround(pen.x));
  const float drawnEm = shifts ? em : std::round(em / magnified);
  const GlyphAtlas::Glyph found = atlas_.find(
      *glyph.face, {glyph.index, quartersIn(drawnEm), quartersIn(coat.outline / magnified), across & 3, bold});
  if (found.damaged) return addMissingGlyph(pen, em, coat);
  if (found.size.x == 0) return;

  const Vec2 corner = Vec2(across >> 2, std::round(pen.y)) + found.corner * magnified;
  const Vec4 color = storedColor(coat.color);
  HudQuad& quad = quads_->emplace_back();
  for (std::size_t i = 0; i < quad.size(); ++i) {
    quad[i] = {corner + kHudQuadCorners[i] * found.size * magnified,
               HudVertex::kLetter,
               Vec4(1),
               glm::mix(found.uvFrom, found.uvTo, kHudQuadCorners[i]),
               Vec2(0),
               color};
  }
}

// A hollow box, as high as a capital.
void QuadMaker::addMissingGlyph(Vec2 pen, float em, const Coat& coat) {
  const float stroke = std::max(std::round(0.07f * em), 1.0f), grown = std::round(coat.outline);
  const Vec2 size = glm::max(glm::round(Vec2(kMissingGlyphWidth * em - 2 * stroke, kCapitalHeight * em)), 1.0f);
  addBox({glm::round(pen) + Vec2(stroke, -size.y) - grown, size + 2 * grown},
         {.color = coat.color, .radius = grown, .ring = stroke + 2 * grown}, HudVertex::kBox);
}

}  // namespace tercet::detail
