#include "render/hud/typesetter.h"

#include <hb.h>

#include <algorithm>

#include "render/hud/built_in_font.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kSpacesInTab = 4;

// Chinese and Japanese have no spaces, and break between any two of these.
bool isIdeograph(char32_t c) { return (c >= 0x3040 && c <= 0x9fff) || (c >= 0x20000 && c <= 0x3ffff); }

bool mayBreakBetween(char32_t before, char32_t after) {
  constexpr char32_t kZeroWidthSpace = 0x200b;
  return after != ' ' && (before == ' ' || before == '-' || before == kZeroWidthSpace || isIdeograph(after));
}

}  // namespace

Typesetter::Typesetter() : buffer_(hb_buffer_create()) {
  if (Result<std::unique_ptr<FontFace>> face = FontFace::open(builtInFont(), "the built-in font")) {
    builtIn_ = std::move(face).value();
  } else {
    warn("this build has no built-in font, so the HUD's text needs a font of its own");
  }
}

Typesetter::~Typesetter() { hb_buffer_destroy(buffer_); }

const SetText& Typesetter::set(std::string_view text, const std::shared_ptr<const HudFont>& font, bool bold,
                               float width) {
  FontFace* const own = faceOf(font);
  decode(text);
  set_.glyphs.clear();
  set_.lines.clear();
  set_.width = 0;
  for (auto start = characters_.begin();; ++start) {
    const auto end = std::find(start, characters_.end(), std::uint32_t{'\n'});
    shapeParagraph({start, end}, own, bold);
    std::size_t first = 0;
    do {
      const std::size_t next = endOfLine(first, width);
      addLine(first, next);
      first = next;
    } while (first < shaped_.size());
    if ((start = end) == characters_.end()) return set_;
  }
}

FontFace* Typesetter::faceOf(const std::shared_ptr<const HudFont>& font) {
  if (!font) return builtIn_.get();
  const auto [entry, isNew] = faces_.try_emplace(font);
  if (isNew) {
    if (Result<std::unique_ptr<FontFace>> face = FontFace::open(font->bytes, font->file)) {
      entry->second = std::move(face).value();
    } else {
      warn(face.error().message() + "; the built-in font takes its place");
    }
  }
  return entry->second ? entry->second.get() : builtIn_.get();
}

// HarfBuzz gives U+FFFD for each byte that is not UTF-8.
void Typesetter::decode(std::string_view text) {
  hb_buffer_clear_contents(buffer_);
  hb_buffer_add_utf8(buffer_, text.data(), static_cast<int>(text.size()), 0, -1);
  unsigned count = 0;
  const hb_glyph_info_t* decoded = hb_buffer_get_glyph_infos(buffer_, &count);
  characters_.clear();
  for (unsigned i = 0; i < count; ++i) {
    const std::uint32_t character = decoded[i].codepoint;
    if (character == '\t') {
      characters_.insert(characters_.end(), kSpacesInTab, ' ');
    } else if (character != '\r') {
      characters_.push_back(character);
    } else if (i + 1 == count || decoded[i + 1].codepoint != '\n') {
      characters_.push_back('\n');
    }
  }
}

void Typesetter::shapeParagraph(std::span<const std::uint32_t> characters, FontFace* own, bool bold) {
  const auto faceFor = [&](char32_t c) {
    return own && builtIn_ && !own->has(c) && builtIn_->has(c) ? builtIn_.get() : own;
  };
  shaped_.clear();
  for (auto start = characters.begin(); start != characters.end();) {
    FontFace* const face = faceFor(*start);
    const auto end = std::find_if(start, characters.end(), [&](char32_t c) { return faceFor(c) != face; });
    shapeRun({start, end}, face, bold);
    start = end;
  }
}

void Typesetter::shapeRun(std::span<const std::uint32_t> characters, FontFace* face, bool bold) {
  const auto addMissing = [&](char32_t c) { shaped_.push_back({{nullptr, 0, Vec2(0)}, kMissingGlyphWidth, c, true}); };
  if (!face) {
    for (const char32_t character : characters) addMissing(character);
    return;
  }
  hb_buffer_clear_contents(buffer_);
  hb_buffer_add_codepoints(buffer_, characters.data(), static_cast<int>(characters.size()), 0, -1);
  hb_buffer_set_direction(buffer_, HB_DIRECTION_LTR);
  hb_buffer_set_language(buffer_, hb_language_from_string("en", -1));  // and not the locale's
  hb_buffer_guess_segment_properties(buffer_);
  hb_shape(face->shaper(), buffer_, nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_, nullptr);
  const float em = face->unitsPerEm();
  for (unsigned i = 0; i < count; ++i) {
    const char32_t character = characters[glyphs[i].cluster];
    if (glyphs[i].codepoint == 0) {
      addMissing(character);
      continue;
    }
    const float advance = static_cast<float>(places[i].x_advance) / em;
    shaped_.push_back({{face, glyphs[i].codepoint, Vec2(places[i].x_offset, -places[i].y_offset) / em},
                       advance + (bold && advance > 0 ? kBoldWidening : 0),
                       character,
                       i == 0 || glyphs[i].cluster != glyphs[i - 1].cluster});
  }
}

// Spaces may hang past the width. A word that is longer than a line is cut, and a line has one letter at least.
std::size_t Typesetter::endOfLine(std::size_t first, float width) const {
  std::size_t wordStart = first, letterStart = first;
  float pen = 0;
  for (std::size_t i = first; i < shaped_.size(); ++i) {
    if (i > first && shaped_[i].startsCluster) {
      letterStart = i;
      if (mayBreakBetween(shaped_[i - 1].character, shaped_[i].character)) wordStart = i;
    }
    pen += shaped_[i].advance;
    if (pen > width && shaped_[i].character != ' ' && letterStart > first)
      return wordStart > first ? wordStart : letterStart;
  }
  return shaped_.size();
}

void Typesetter::addLine(std::size_t first, std::size_t end) {
  SetText::Line line{set_.glyphs.size(), 0, 0};
  float pen = 0;
  for (std::size_t i = first; i < end; ++i) {
    const Shaped& shaped = shaped_[i];
    if (shaped.character != ' ' || !shaped.startsCluster) {
      set_.glyphs.push_back({shaped.glyph.face, shaped.glyph.index, shaped.glyph.position + Vec2(pen, 0)});
      line.width = pen + shaped.advance;
    }
    pen += shaped.advance;
  }
  line.end = set_.glyphs.size();
  set_.lines.push_back(line);
  set_.width = std::max(set_.width, line.width);
}

}  // namespace tercet::detail
