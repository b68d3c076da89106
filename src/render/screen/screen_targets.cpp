#include "render/screen/screen_targets.h"

namespace tercet::detail {
namespace {

gpu::TextureDesc descOfTarget(const ScreenTarget& target, const gpu::Area& camera, bool srgb) {
  const glm::ivec2 scaled(glm::round(target.scale * Vec2(camera.width, camera.height)));
  const glm::ivec2 size = glm::clamp(target.size.x > 0 ? target.size : scaled, 1, kMaxImageSize);
  const gpu::TextureFormat formats[] = {srgb ? gpu::TextureFormat::SrgbColor : gpu::TextureFormat::Color,
                                        gpu::TextureFormat::HalfColor, gpu::TextureFormat::FloatColor};
  return {.width = size.x,
          .height = size.y,
          .levels = target.mipmaps ? TextureSize{size.x, size.y}.allLevels(TextureKind::Flat) : 1,
          .format = formats[static_cast<std::size_t>(target.precision)],
          .target = true};
}

}  // namespace

ScreenTargets::~ScreenTargets() { keepFirst(0); }

void ScreenTargets::fit(std::span<const ScreenTarget> targets, const gpu::Area& camera, bool srgb) {
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const gpu::TextureDesc desc = descOfTarget(targets[i], camera, srgb);
    if (i < textures_.size() && textures_[i].desc == desc) continue;
    keepFirst(i);
    textures_.push_back({device_.createTexture(desc), desc});
    gpu::PassDesc clearing = passInto(i);
    clearing.clearColor = Color{0, 0, 0, 0};
    device_.beginPass(clearing, {});
    device_.endPass();
    finish(i);
  }
  keepFirst(targets.size());
}

gpu::PassDesc ScreenTargets::passInto(std::size_t target) const {
  const Texture& texture = textures_[target];
  return {.target = texture.id, .area = {0, 0, texture.desc.width, texture.desc.height}, .clearDepth = false};
}

void ScreenTargets::finish(std::size_t target) {
  if (textures_[target].desc.levels > 1) device_.makeMipmaps(id(target));
}

void ScreenTargets::keepFirst(std::size_t count) {
  for (; textures_.size() > count; textures_.pop_back()) device_.destroy(textures_.back().id);
}

}  // namespace tercet::detail
