#include "render/overlay/ui_layer.h"

namespace tercet::detail {

void UiLayer::setAtlas(const ImagePtr& atlas) {
  if (atlas == atlas_) return;
  if (atlas_) device_.destroy(std::exchange(texture_, {}));
  atlas_ = atlas;
  if (!atlas) return;
  texture_ =
      device_.createTexture({.width = atlas->width, .height = atlas->height, .format = gpu::TextureFormat::Color});
  device_.write(texture_, 0, std::span<const Pixel>(atlas->pixels));
}

void UiLayer::paint(const UiFrame& ui, glm::ivec2 pictureSize, OverlayPainter& painter) {
  if (!ui.open() || !(ui.size.x >= 1 && ui.size.y >= 1)) return;
  vertices_.resize(ui.vertices.size());
  std::ranges::transform(ui.vertices, vertices_.begin(), [](const UiVertex& vertex) {
    const auto [r, g, b, a] = vertex.color;
    return OverlayVertex{Vec3(vertex.position, 0), vertex.uv, Vec4(r, g, b, a) / 255.0f};
  });

  runs_.clear();
  const Vec2 stretch = Vec2(pictureSize) / ui.size;
  for (const UiDraw& draw : ui.draws) {
    const glm::ivec2 first(glm::round(Vec2(draw.clipMin) * stretch)), end(glm::round(Vec2(draw.clipMax) * stretch));
    runs_.push_back({draw.firstIndex, draw.indexCount, {first.x, first.y, end.x - first.x, end.y - first.y}});
  }
  painter.paint(OverlayMesh{ui.size, vertices_, ui.indices, runs_, texture_, false},
                {0, 0, pictureSize.x, pictureSize.y});
}

}  // namespace tercet::detail
