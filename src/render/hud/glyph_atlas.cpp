#include "render/hud/glyph_atlas.h"

#include <utility>

namespace tercet::detail {

GlyphAtlas::~GlyphAtlas() {
  if (textureSide_ > 0) device_.destroy(texture_);
}

GlyphAtlas::Glyph GlyphAtlas::find(FontFace& face, const GlyphShape& shape) {
  if (const auto found = glyphs_.find({&face, shape.key()}); found != glyphs_.end()) return found->second;
  if (overflowed_) return {};
  Glyph glyph{.damaged = !face.draw(shape, bitmap_)};
  overflowed_ = !glyph.damaged && !place(glyph);
  if (!overflowed_) glyphs_.emplace(std::pair(&face, shape.key()), glyph);
  return glyph;
}

// A clear pixel on every side keeps neighbours out of a glyph that is magnified. So even an empty glyph takes room,
// which bounds their number.
bool GlyphAtlas::place(Glyph& glyph) {
  stbrp_rect room{};
  room.w = bitmap_.size.x + 2;
  room.h = bitmap_.size.y + 2;
  if (stbrp_pack_rects(&packer_, &room, 1) == 0) return false;
  usedPixels_ += static_cast<std::size_t>(room.w) * static_cast<std::size_t>(room.h);
  changed_ = true;

  const glm::ivec2 first(room.x + 1, room.y + 1);
  const std::uint8_t* cover = bitmap_.cover.data();
  for (int y = 0; y < bitmap_.size.y; ++y) {
    Pixel* row = pixels_.data() + std::ptrdiff_t{first.y + y} * side_ + first.x;
    for (int x = 0; x < bitmap_.size.x; ++x) row[x].a = *cover++;
  }
  const auto side = static_cast<float>(side_);
  glyph = {Vec2(bitmap_.corner), Vec2(bitmap_.size), Vec2(first) / side, Vec2(first + bitmap_.size) / side};
  return true;
}

void GlyphAtlas::clear() {
  largestEm_ = kLargestEm;
  forgetGlyphs();
}

bool GlyphAtlas::makeRoom() {
  if (side_ < kLargestSide) {
    side_ *= 2;
  } else if (largestEm_ > kSmallestEm) {
    largestEm_ /= 2;
  } else {
    return false;
  }
  forgetGlyphs();
  return true;
}

void GlyphAtlas::forgetGlyphs() {
  const auto side = static_cast<std::size_t>(side_);
  pixels_.assign(side * side, {255, 255, 255, 0});
  packerNodes_.resize(side);
  stbrp_init_target(&packer_, side_, side_, packerNodes_.data(), side_);
  glyphs_.clear();
  usedPixels_ = 0;
  overflowed_ = false;
  changed_ = true;
}

std::size_t GlyphAtlas::upload() {
  if (!std::exchange(changed_, false)) return 0;
  if (textureSide_ != side_) {
    if (std::exchange(textureSide_, side_) > 0) device_.destroy(texture_);
    texture_ = device_.createTexture({.width = side_, .height = side_, .format = gpu::TextureFormat::Color});
  }
  device_.write(texture_, 0, std::span<const Pixel>(pixels_));
  return pixels_.size() * sizeof(Pixel);
}

}  // namespace tercet::detail
