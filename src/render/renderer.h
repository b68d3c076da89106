#pragma once

#include "render/culler.h"
#include "render/line_batch.h"
#include "render/render_graph.h"

namespace tercet::detail {

// The render thread's whole job: packets in, frames out. It knows slots and looks, and no game object.
class Renderer {
 public:
  Renderer(gpu::Device& device, Jobs& jobs);

  void apply(const Packet& packet);

  // Draws the moment `ticksSince` ticks after the latest one was due. Before the first packet that is plain black.
  const FrameStats& draw(float ticksSince, int width, int height);

  // The `ticksSince` that shows the latest tick exactly.
  float latestTickShownAt() const { return stage_.graphics.smoothing == Smoothing::Interpolate ? 1 : 0; }

  const FrameStats& stats() const { return stats_; }

 private:
  View viewAt(float phase, float aspect) const;
  std::size_t sendFrameConstants(const View& view);
  int samples() const;

  gpu::Device& device_;
  GpuLooks looks_;
  LineBatch lines_;
  InstanceTable instances_;
  RenderScene scene_;
  Culler culler_;
  DrawList list_;
  RenderGraph graph_;
  GpuBuffer frameConstants_;

  Stage stage_;
  std::uint64_t tick_ = 0;
  float tickSeconds_ = 0;
  std::size_t lineBytes_ = 0;
  FrameStats stats_;
};

}  // namespace tercet::detail
