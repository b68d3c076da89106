#include "render/hud/font_face.h"

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>
#include <hb.h>

#include <algorithm>
#include <utility>

#include "core/text.h"

namespace tercet::detail {
namespace {

// FreeType counts 64ths of a pixel.
constexpr FT_Pos kFreeTypeQuarter = 16;

// Up to this size in pixels, the tops and bottoms of letters are moved onto whole pixels.
constexpr int kLargestHintedSize = 40;

// A glyph that reaches further than so many ems from its pen is taken to be damaged.
constexpr FT_Pos kFarthestGlyphReach = 8;

struct OwnedGlyph {
  FT_Glyph glyph = nullptr;
  ~OwnedGlyph() { FT_Done_Glyph(glyph); }
};

// FreeType opens a file that is cut short, and only leaves out the tables that are past its end.
bool hasOutlineTables(FT_Face face) {
  const auto has = [&](FT_ULong tag) {
    FT_ULong length = 0;
    return FT_Load_Sfnt_Table(face, tag, 0, nullptr, &length) == 0;
  };
  return has(TTAG_cmap) && has(TTAG_hmtx) && ((has(TTAG_glyf) && has(TTAG_loca)) || has(TTAG_CFF) || has(TTAG_CFF2));
}

bool growGlyph(FT_Library library, FT_Glyph& glyph, FT_Pos width) {
  FT_Stroker stroker = nullptr;
  if (FT_Stroker_New(library, &stroker) != 0) return false;
  FT_Stroker_Set(stroker, width, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
  const bool grown = FT_Glyph_StrokeBorder(&glyph, stroker, 0, 1) == 0;
  FT_Stroker_Done(stroker);
  return grown;
}

}  // namespace

Result<std::unique_ptr<FontFace>> FontFace::open(std::span<const std::byte> bytes, const std::string& name) {
  std::unique_ptr<FontFace> font(new FontFace(printable(name)));
  const auto refusal = [&](const char* cause) { return Error{.file = font->name_, .cause = cause}; };
  if (FT_Init_FreeType(&font->library_) != 0) return refusal("FreeType could not start");
  if (FT_New_Memory_Face(font->library_, reinterpret_cast<const FT_Byte*>(bytes.data()),
                         static_cast<FT_Long>(bytes.size()), 0, &font->face_) != 0)
    return refusal("it is not a TrueType or OpenType font, or it is damaged");
  if (!hasOutlineTables(font->face_)) return refusal("the font is cut short, or has no TrueType or OpenType outlines");

  hb_blob_t* blob = hb_blob_create(reinterpret_cast<const char*>(bytes.data()), static_cast<unsigned>(bytes.size()),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, 0);
  const unsigned glyphs = hb_face_get_glyph_count(face);
  font->shaper_ = hb_font_create(face);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  if (glyphs == 0) return refusal("it is a font, but not a plain TrueType or OpenType one");
  return font;
}

FontFace::~FontFace() {
  hb_font_destroy(shaper_);
  if (library_) FT_Done_FreeType(library_);
}

bool FontFace::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper_, character, &glyph) != 0;
}

float FontFace::unitsPerEm() const { return static_cast<float>(hb_face_get_upem(hb_font_get_face(shaper_))); }

bool FontFace::draw(const GlyphShape& shape, GlyphBitmap& bitmap) {
  if (load(shape) && rasterize(shape, bitmap)) return true;
  if (!std::exchange(warned_, true)) warn(name_ + ": some of the font's glyphs are damaged; they show as boxes");
  return false;
}

bool FontFace::load(const GlyphShape& shape) {
  const FT_Pos em = shape.size * kFreeTypeQuarter;
  if (shape.size != size_ && FT_Set_Char_Size(face_, 0, em, 72, 72) != 0) return false;
  size_ = shape.size;
  const FT_Int32 hinting = shape.size <= 4 * kLargestHintedSize ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
  if (FT_Load_Glyph(face_, shape.index, FT_LOAD_NO_BITMAP | hinting) != 0) return false;
  if (face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE) return false;

  FT_Outline& outline = face_->glyph->outline;
  FT_BBox box{};
  FT_Outline_Get_CBox(&outline, &box);
  if (std::max({-box.xMin, -box.yMin, box.xMax, box.yMax}) > kFarthestGlyphReach * em) return false;
  if (shape.bold) {
    const auto wider = static_cast<FT_Pos>(static_cast<float>(em) * kBoldWidening);
    FT_Outline_EmboldenXY(&outline, wider, shape.size <= 4 * kLargestHintedSize ? 0 : wider / 2);
  }
  FT_Outline_Translate(&outline, shape.shift * kFreeTypeQuarter, 0);
  return true;
}

bool FontFace::rasterize(const GlyphShape& shape, GlyphBitmap& bitmap) {
  bitmap.size = bitmap.corner = {0, 0};
  bitmap.cover.clear();
  if (face_->glyph->outline.n_contours == 0) return true;
  OwnedGlyph owned;
  if (FT_Get_Glyph(face_->glyph, &owned.glyph) != 0) return false;
  if (shape.outline > 0 && !growGlyph(library_, owned.glyph, shape.outline * kFreeTypeQuarter)) return false;
  if (FT_Glyph_To_Bitmap(&owned.glyph, FT_RENDER_MODE_NORMAL, nullptr, 1) != 0) return false;

  const FT_BitmapGlyphRec& drawn = *reinterpret_cast<FT_BitmapGlyph>(owned.glyph);
  bitmap.corner = {drawn.left, -drawn.top};
  bitmap.size = glm::ivec2(drawn.bitmap.width, drawn.bitmap.rows);
  for (std::ptrdiff_t y = 0; y < bitmap.size.y; ++y) {
    const unsigned char* row = drawn.bitmap.buffer + y * drawn.bitmap.pitch;
    bitmap.cover.insert(bitmap.cover.end(), row, row + bitmap.size.x);
  }
  return true;
}

}  // namespace tercet::detail
