#include "debugger/shell/fonts.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "core/files.h"

namespace tercet::detail {
namespace {

constexpr float kTextPoints = 15, kIconPoints = 13;
constexpr std::size_t kMaxNeededGlyphs = 4096;
constexpr ImWchar kIconRange[] = {0xf000, 0xf2e0, 0};

// The player's own fonts, read only for a character that the embedded one lacks.
constexpr const char* kFallbackFonts[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "C:/Windows/Fonts/segoeui.ttf",
    "C:/Windows/Fonts/msyh.ttc",
    "C:/Windows/Fonts/malgun.ttf",
};

// The atlas takes a copy of the bytes.
ImFont* addFont(ImFontAtlas& atlas, const void* bytes, std::size_t size, float pixels, ImFontConfig config,
                const ImWchar* ranges) {
  config.FontDataOwnedByAtlas = false;
  return atlas.AddFontFromMemoryTTF(const_cast<void*>(bytes), static_cast<int>(size), pixels, &config, ranges);
}

}  // namespace

void Fonts::need(std::string_view text) {
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    unsigned character = static_cast<unsigned char>(*at);
    at += character < 0x80 ? 1 : std::max(ImTextCharFromUtf8(&character, at, end), 1);
    const bool held = character <= 0xff || (character >= kIconRange[0] && character <= kIconRange[1]);
    if (!held && needed_.size() < kMaxNeededGlyphs) stale_ |= needed_.insert(static_cast<ImWchar>(character)).second;
  }
}

void Fonts::update(ImFontAtlas& atlas, float scale) {
  if (!stale_ && scale == scale_) return;
  stale_ = false;
  scale_ = scale;
  ranges_ = {0x20, 0xff, 0x2013, 0x2026, 0xfffd, 0xfffd};
  for (const ImWchar character : needed_) ranges_.insert(ranges_.end(), 2, character);
  ranges_.push_back(0);
  do {
    build(atlas);
  } while (lacksAny(*atlas.Fonts[0]) && readNextFallback());

  unsigned char* coverage = nullptr;
  Image image;
  atlas.GetTexDataAsAlpha8(&coverage, &image.width, &image.height);
  image.pixels.resize(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
  for (Pixel& pixel : image.pixels) pixel = {255, 255, 255, *coverage++};
  image_ = std::make_shared<const Image>(std::move(image));
}

void Fonts::build(ImFontAtlas& atlas) {
  atlas.Clear();
  atlas.Flags = ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoPowerOfTwoHeight;
  addFace(atlas, embeddedTextFont());
  strong_ = addFace(atlas, embeddedStrongFont().empty() ? embeddedTextFont() : embeddedStrongFont());
  atlas.Build();
}

ImFont* Fonts::addFace(ImFontAtlas& atlas, FontBytes bytes) {
  const float pixels = std::round(kTextPoints * scale_);
  ImFontConfig config;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15f;
  config.SizePixels = 13 * std::max(std::round(scale_), 1.0f);  // ImGui's own is a bitmap of that size
  ImFont* font = bytes.empty() ? atlas.AddFontDefault(&config)
                               : addFont(atlas, bytes.data(), bytes.size(), pixels, config, ranges_.data());
  config.MergeMode = true;
  for (const std::vector<std::byte>& fallback : fallbacks_)
    addFont(atlas, fallback.data(), fallback.size(), pixels, config, ranges_.data());
  if (hasIcons()) {
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.GlyphMinAdvanceX = pixels;
    addFont(atlas, embeddedIconFont().data(), embeddedIconFont().size(), std::round(kIconPoints * scale_), config,
            kIconRange);
  } else {
    for (ImWchar blank = kIconRange[0]; blank <= kIconRange[1]; ++blank)
      atlas.AddCustomRectFontGlyph(font, blank, 1, 1, 0);
  }
  return font;
}

bool Fonts::lacksAny(const ImFont& font) const {
  return std::any_of(needed_.begin(), needed_.end(), [&](ImWchar needed) { return !font.FindGlyphNoFallback(needed); });
}

bool Fonts::readNextFallback() {
  constexpr std::size_t kSmallestFont = 1024;
  while (fallbacksTried_ < std::size(kFallbackFonts)) {
    Result<std::vector<std::byte>> bytes = readFile(kFallbackFonts[fallbacksTried_++]);
    if (!bytes || bytes.value().size() < kSmallestFont) continue;
    fallbacks_.push_back(std::move(bytes).value());
    return true;
  }
  return false;
}

}  // namespace tercet::detail
