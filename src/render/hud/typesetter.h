#pragma once

#include <map>

#include "frame/hud/hud_record.h"
#include "render/hud/font_face.h"

struct hb_buffer_t;

namespace tercet::detail {

// Lengths here are in ems, so a text breaks at the same places in a picture of any size.
struct SetText {
  struct Glyph {
    FontFace* face;  // null for a character that no font has
    std::uint32_t index;
    Vec2 position;  // from the start of its line's baseline
  };
  struct Line {
    std::size_t first, end;  // glyphs
    float width;
  };

  std::vector<Glyph> glyphs;
  std::vector<Line> lines;
  float width = 0;
};

// The advance of a character that no font has.
inline constexpr float kMissingGlyphWidth = 0.62f;

// Turns UTF-8 into lines of glyphs.
class Typesetter {
 public:
  Typesetter();
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;
  ~Typesetter();

  // The result lasts until the next call. Lines wrap at `width`, which may be infinite.
  const SetText& set(std::string_view text, const std::shared_ptr<const HudFont>& font, bool bold, float width);

 private:
  struct Shaped {
    SetText::Glyph glyph;  // its position is from the pen
    float advance;
    char32_t character;  // the first that it stands for
    bool startsCluster;
  };

  FontFace* faceOf(const std::shared_ptr<const HudFont>& font);
  void decode(std::string_view text);
  void shapeParagraph(std::span<const std::uint32_t> characters, FontFace* own, bool bold);
  void shapeRun(std::span<const std::uint32_t> characters, FontFace* face, bool bold);
  std::size_t endOfLine(std::size_t first, float width) const;
  void addLine(std::size_t first, std::size_t end);

  std::unique_ptr<FontFace> builtIn_;
  std::map<std::shared_ptr<const HudFont>, std::unique_ptr<FontFace>> faces_;  // null for one that is refused
  hb_buffer_t* buffer_;
  std::vector<std::uint32_t> characters_;
  std::vector<Shaped> shaped_;  // of one paragraph
  SetText set_;
};

}  // namespace tercet::detail
