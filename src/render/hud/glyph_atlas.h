#pragma once

#include <stb_rect_pack.h>

#include <map>

#include "gpu/device.h"
#include "render/hud/font_face.h"

namespace tercet::detail {

// The glyphs that have been drawn, each at its size in pixels, in one texture of bounded size.
class GlyphAtlas {
 public:
  static constexpr int kSmallestSide = 256, kLargestSide = 2048;
  static constexpr float kLargestEm = 512, kSmallestEm = 4;  // pixels

  struct Glyph {
    Vec2 corner{0}, size{0};  // in pixels from the pen
    Vec2 uvFrom{0}, uvTo{0};
    bool damaged = false;
  };

  explicit GlyphAtlas(gpu::Device& device) : device_(device) { clear(); }
  GlyphAtlas(const GlyphAtlas&) = delete;
  GlyphAtlas& operator=(const GlyphAtlas&) = delete;
  ~GlyphAtlas();

  // An empty one if there is no room, which sets overflowed().
  Glyph find(FontFace& face, const GlyphShape& shape);
  bool overflowed() const { return overflowed_; }

  // Larger text is drawn at this size and magnified.
  float largestEm() const { return largestEm_; }

  // These forget every glyph, so all text must be made again. clear() also allows the largest glyphs.
  void clear();
  // For when what is shown does not fit an empty atlas: grows, or else makes glyphs smaller. False if it can do
  // neither.
  bool makeRoom();

  // Whether more than half of it is in use, and it could grow.
  bool crowded() const { return side_ < kLargestSide && 2 * usedPixels_ > pixels_.size(); }

  // Before a frame starts. Returns the bytes sent.
  std::size_t upload();
  gpu::TextureId texture() const { return texture_; }

 private:
  void forgetGlyphs();
  bool place(Glyph& glyph);

  gpu::Device& device_;
  gpu::TextureId texture_{};
  int side_ = kSmallestSide, textureSide_ = 0;
  float largestEm_ = kLargestEm;
  std::vector<Pixel> pixels_;
  std::size_t usedPixels_ = 0;
  bool changed_ = false, overflowed_ = false;
  stbrp_context packer_{};
  std::vector<stbrp_node> packerNodes_;
  std::map<std::pair<const FontFace*, GlyphShape::Key>, Glyph> glyphs_;
  GlyphBitmap bitmap_;
};

}  // namespace tercet::detail
