#pragma once

#include "render/atmosphere/atmosphere_pass.h"
#include "render/culler.h"
#include "render/effects/semantic_constants.h"
#include "render/hud/hud_layer.h"
#include "render/lights/lighting.h"
#include "render/line_batch.h"
#include "render/overlay/label_layer.h"
#include "render/overlay/ui_layer.h"
#include "render/particles/particle_pass.h"
#include "render/render_graph.h"
#include "render/reports/metered_device.h"
#include "render/reports/reporter.h"
#include "render/screen/screen_effects.h"

namespace tercet::detail {

// The render thread's whole job: packets in, frames out. It knows slots and looks, and no game object.
class Renderer {
 public:
  Renderer(gpu::Device& device, Jobs& jobs, ReportMailbox* reports = nullptr);

  void apply(const Packet& packet);

  // Draws the moment `ticksSince` ticks after the latest one was due. Before the first packet that is plain black.
  const FrameStats& draw(float ticksSince, int width, int height, const UiFrame& ui = {});

  // The `ticksSince` that shows the latest tick exactly.
  float latestTickShownAt() const { return stage_.graphics.smoothing == Smoothing::Interpolate ? 1 : 0; }

  const FrameStats& stats() const { return stats_; }

 private:
  gpu::FrameDesc frameDesc(float phase, int width, int height) const;
  void prepareOverlays(const UiFrame& ui);
  void drawCameras(const UiFrame& ui, float phase, const gpu::FrameDesc& frame);
  View viewOf(const StageCamera& camera, const Affine& pose, const Viewport& viewport, float phase,
              const gpu::FrameDesc& frame) const;
  gpu::PassDesc passOf(const StageCamera& camera, const View& view, const gpu::FrameDesc& frame);
  void drawCamera(const StageCamera& camera, const View& view, const gpu::PassDesc& pass, bool isMain);
  void drawOverCamera(const View& view, bool isMain, int pictureHeight);
  MemoryReport measureMemory() const;
  void bindFrameConstants(const View& view);

  double secondsAt(float phase) const { return (static_cast<double>(tick_) + phase) * tickSeconds_; }
  bool asked() const { return reports_ && reports_->asked(); }

  MeteredDevice device_;
  ReportMailbox* reports_;
  StageTimer timer_;
  std::unique_ptr<Reporter> reporter_;  // null while nothing is asked
  OverlayPainter painter_;
  UiLayer ui_;
  LabelLayer labels_;
  GpuLooks looks_;
  LineBatch lines_;
  InstanceTable instances_;
  RenderScene scene_;
  Poser poser_;
  Culler culler_;
  Lighting lighting_;
  AtmospherePass atmosphere_;
  DrawList list_;
  std::vector<DrawList> shadowLists_;
  RenderGraph graph_;
  GpuBuffer frameConstants_;
  SemanticConstants semantics_;
  ScreenEffects screen_{device_, looks_};
  ParticlePass particles_{device_, looks_, scene_, culler_};
  HudLayer hud_{device_, looks_, scene_, culler_};

  Stage stage_;
  std::uint64_t tick_ = 0;
  float tickSeconds_ = 0;
  std::size_t lineBytes_ = 0;
  std::size_t culledObjects_ = 0;  // in the last frame, shadows included
  bool pictureClear_ = false;
  FrameStats stats_;
};

}  // namespace tercet::detail
