#pragma once

#include "effects/screen/screen_plan.h"
#include "gpu/device.h"

namespace tercet::detail {

// The textures of one screen effect. Each keeps its contents from frame to frame for as long as it fits.
class ScreenTargets {
 public:
  explicit ScreenTargets(gpu::Device& device) : device_(device) {}
  ScreenTargets(const ScreenTargets&) = delete;
  ScreenTargets& operator=(const ScreenTargets&) = delete;
  ~ScreenTargets();

  // Between passes. `srgb` says that the effect reads and writes its bytes as light. A new texture is all zeros.
  void fit(std::span<const ScreenTarget> targets, const gpu::Area& camera, bool srgb);

  gpu::TextureId id(std::size_t target) const { return textures_[target].id; }
  gpu::PassDesc passInto(std::size_t target) const;

  // After it has been drawn or copied into.
  void finish(std::size_t target);

 private:
  struct Texture {
    gpu::TextureId id{};
    gpu::TextureDesc desc{};
  };

  void keepFirst(std::size_t count);

  gpu::Device& device_;
  std::vector<Texture> textures_;
};

}  // namespace tercet::detail
