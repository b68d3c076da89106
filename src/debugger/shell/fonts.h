#pragma once

#include <imgui.h>
#include <tercet/core/image.h>

#include <memory>
#include <set>
#include <string_view>
#include <vector>

#include "debugger/shell/embedded_fonts.h"

namespace tercet::detail {

// The glyph atlas. It holds Latin-1, the icons and what has been asked for, so that any script shows at little cost.
class Fonts {
 public:
  void need(std::string_view text);

  // Between ImGui's frames. Builds the atlas again if it lacks something.
  void update(ImFontAtlas& atlas, float scale);

  const std::shared_ptr<const Image>& image() const { return image_; }
  ImFont* strong() const { return strong_; }
  bool hasIcons() const { return !embeddedIconFont().empty(); }

 private:
  void build(ImFontAtlas& atlas);
  ImFont* addFace(ImFontAtlas& atlas, FontBytes bytes);
  bool lacksAny(const ImFont& font) const;
  bool readNextFallback();

  float scale_ = 0;
  bool stale_ = true;
  std::set<ImWchar> needed_;
  std::vector<ImWchar> ranges_;
  std::vector<std::vector<std::byte>> fallbacks_;
  std::size_t fallbacksTried_ = 0;
  ImFont* strong_ = nullptr;
  std::shared_ptr<const Image> image_;
};

}  // namespace tercet::detail
