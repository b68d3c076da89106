#pragma once

#include <map>

#include "frame/screen/screen_chain.h"
#include "frame/stage.h"
#include "render/screen/screen_quad.h"
#include "render/screen/screen_targets.h"

namespace tercet::detail {

// Runs the cameras' screen effects. A camera that has none takes nothing here, or on the device.
class ScreenEffects {
 public:
  ScreenEffects(gpu::Device& device, GpuLooks& looks) : device_(device), looks_(looks), quad_(device) {}

  // Puts new chains on the device, and frees what those that have gone held.
  void apply(const Stage& stage);

  // Whether some effect draws what is behind the camera's objects, in place of the sky.
  static bool drawsBackdrop(const StageCamera& camera);

  // These go round the camera's own pass, once its constants are bound. The first returns that pass as it must now be.
  gpu::PassDesc drawBefore(const StageCamera& camera, gpu::PassDesc pass, FrameStats& stats);
  void drawAfter(const StageCamera& camera, const gpu::PassDesc& pass, FrameStats& stats);

 private:
  struct Link {
    const ScreenChain::Link* source = nullptr;
    std::vector<GpuPart> passes{};
    std::unique_ptr<ScreenTargets> targets{};
  };
  struct Chain {
    std::shared_ptr<const ScreenChain> source{};
    std::vector<Link> links{};
    GpuPart backgroundMask{};
  };

  Chain remake(Chain old, const std::shared_ptr<const ScreenChain>& source);
  void run(Chain& chain, std::vector<ScreenStep> ScreenPlan::*steps, const gpu::PassDesc& camera, FrameStats& stats);
  void draw(const Link& link, const ScreenStep& step, const gpu::PassDesc& pass, Vec2 texel, FrameStats& stats);
  bool worksInLight(const Link& link) const;

  gpu::Device& device_;
  GpuLooks& looks_;
  ScreenQuad quad_;
  std::map<std::uint32_t, Chain> chains_;  // by the camera's slot
  bool gamma_ = true;
};

}  // namespace tercet::detail
