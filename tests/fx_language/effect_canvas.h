// A fixture that draws one pass of an effect over a small picture, with nothing between it and the device.
#pragma once

#include <map>
#include <string>

#include "fx_language/sources.h"
#include "gpu/device.h"

namespace tercet::test {

inline constexpr int kEffectCanvasSize = 8;

class EffectCanvas : public testing::Test {
 protected:
  static void TearDownTestSuite();

  // A quad that fills the picture, at a depth of 0.25, with coordinates from 0 at the top left to 1. Its instance's
  // number is 7. The variables have their defaults or `values_`, and the textures are `images_`, read point by point.
  void draw(const std::string& text, const fx::Glue& glue = {});

  // Of a pixel, as 0xRRGGBB.
  std::uint32_t at(int x, int y) const;
  std::uint32_t middle() const { return at(kEffectCanvasSize / 2, kEffectCanvasSize / 2); }

  std::map<std::string, fx::Numbers> values_;
  std::map<std::string, Image> images_;  // by texture, or by sampler if it names none
  fx::CompiledPass pass_;

 private:
  void bindVariables(const fx::EffectFile& file);
  detail::gpu::BufferId buffer(detail::gpu::BufferUse use, std::span<const std::byte> bytes);

  Image picture_;
  std::vector<detail::gpu::BufferId> buffers_;
  std::vector<detail::gpu::TextureId> textures_;
};

}  // namespace tercet::test
