#pragma once

#include <tercet/frame/stats.h>

#include "render/culler.h"

namespace tercet::detail {

struct ShadowView {
  View view{};
  gpu::PassDesc pass{};
};

// Gives each camera the lights that reach its view.
class Lighting {
 public:
  Lighting(gpu::Device& /*device*/, RenderScene& /*scene*/, const Culler& /*culler*/, Jobs& /*jobs*/) {}

  // After the scene has had the packet.
  void apply(const Packet& /*packet*/) {}

  // Returns the shadows that must be drawn before the view.
  std::span<const ShadowView> prepare(const View& /*view*/, std::span<DrawList::Light> /*found*/,
                                      FrameStats& /*stats*/) {
    return {};
  }

  void bind() {}
};

}  // namespace tercet::detail
