#pragma once

#include <tercet/core/math.h>
#include <tercet/core/result.h>

#include <cstdint>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

struct FT_LibraryRec_;
struct FT_FaceRec_;
struct hb_font_t;

namespace tercet::detail {

// Bold letters are so much wider. Ems.
inline constexpr float kBoldWidening = 0.03f;

// How to draw a glyph. Lengths are in quarters of a pixel.
struct GlyphShape {
  std::uint32_t index = 0;
  int size = 0;
  int outline = 0;  // it grows by this on every side
  int shift = 0;    // to the right
  bool bold = false;

  using Key = std::tuple<std::uint32_t, int, int, int, bool>;
  Key key() const { return {index, size, outline, shift, bold}; }
};

struct GlyphBitmap {
  glm::ivec2 corner{0}, size{0};  // from the pen, with y downwards
  std::vector<std::uint8_t> cover{};
};

// One font: HarfBuzz's view of it, for choosing and spacing glyphs, and FreeType's, for drawing them.
class FontFace {
 public:
  // The bytes must outlive it.
  static Result<std::unique_ptr<FontFace>> open(std::span<const std::byte> bytes, const std::string& name);

  FontFace(const FontFace&) = delete;
  FontFace& operator=(const FontFace&) = delete;
  ~FontFace();

  bool has(char32_t character) const;
  hb_font_t* shaper() const { return shaper_; }
  float unitsPerEm() const;

  // False if the glyph is damaged, which is warned of once.
  bool draw(const GlyphShape& shape, GlyphBitmap& bitmap);

 private:
  explicit FontFace(std::string name) : name_(std::move(name)) {}
  bool load(const GlyphShape& shape);
  bool rasterize(const GlyphShape& shape, GlyphBitmap& bitmap);

  std::string name_;
  FT_LibraryRec_* library_ = nullptr;
  FT_FaceRec_* face_ = nullptr;
  hb_font_t* shaper_ = nullptr;
  int size_ = 0;
  bool warned_ = false;
};

}  // namespace tercet::detail
