#pragma once

#include <tercet/frame/stats.h>

#include "render/draw_list.h"
#include "render/gpu_looks.h"
#include "render/instance_table.h"

namespace tercet::detail {

// Turns a draw list into few draws in a good order, and sends them to the device.
class RenderGraph {
 public:
  RenderGraph(gpu::Device& device, const GpuLooks& looks, const InstanceTable& instances)
      : device_(device), looks_(looks), instances_(instances), numberBuffer_(device, gpu::BufferUse::Vertices) {}

  // `extra`, if given, is drawn once after the opaque objects, as the instance `extraInstance`.
  void build(DrawList& list, ClusterOrder order, const GpuPart* extra, std::uint32_t extraInstance);

  // Draws the frame, and adds its counts to `stats`.
  void submit(const gpu::FrameDesc& frame, gpu::BufferId frameConstants, FrameStats& stats);

 private:
  struct Draw {
    std::uint64_t key;
    const GpuPart* part;
    std::uint32_t firstInstance, instanceCount;
    bool mirrored;
  };

  void batchOpaque(const DrawList& list, ClusterOrder order);
  void appendBlended(const DrawList& list);
  void appendInstance(const GpuPart& part, bool mirrored, std::uint32_t instance);
  std::size_t bind(const Draw& draw, const Draw* previous);

  gpu::Device& device_;
  const GpuLooks& looks_;
  const InstanceTable& instances_;

  std::vector<std::uint32_t> batchSizes_;  // all zero between frames
  ScratchVector<std::uint32_t> seenBatches_;
  ScratchVector<std::uint32_t> ranks_;    // each item's place in its batch
  ScratchVector<std::uint32_t> numbers_;  // of the instances, draw by draw
  std::vector<Draw> draws_;
  std::vector<gpu::DrawCommand> commands_;
  GpuBuffer numberBuffer_;
  std::array<Surface::Texture, kTextureSlots> boundTextures_;
};

}  // namespace tercet::detail
