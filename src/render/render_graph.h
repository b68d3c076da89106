#pragma once

#include <tercet/frame/stats.h>

#include "render/draw_list.h"
#include "render/gpu_looks.h"
#include "render/instance_table.h"

namespace tercet::detail {

class ParticlePass;

// Turns a draw list into few draws in a good order, and sends them to the device.
class RenderGraph {
 public:
  RenderGraph(gpu::Device& device, GpuLooks& looks, const InstanceTable& instances)
      : device_(device), looks_(looks), instances_(instances), numberBuffer_(device, gpu::BufferUse::Vertices) {}

  struct Draw {
    std::uint64_t key;
    const GpuBindings* part;
    const GeometryPool::Range* geometry;
    std::uint32_t firstInstance, instanceCount;
    bool mirrored;
    std::uint32_t level;
  };

  // What is drawn once, with the instance `identity`, if it is given.
  struct Extras {
    const GpuPart* backdrop = nullptr;  // after what writes depth
    const GpuPart* overlay = nullptr;   // after all that is opaque
    std::uint32_t identity = 0;
  };

  void build(DrawList& list, ClusterOrder order, const Extras& extras);

  // The same for the depth of what casts shadows.
  void buildShadows(DrawList& list);

  // Draws what was built last and then any particles, and adds their counts to `stats`.
  void submit(const gpu::PassDesc& pass, FrameStats& stats, const ParticlePass* particles = nullptr);

  // Of what was built last. A number may have kHasOwnParameters set.
  std::span<const Draw> draws() const { return draws_; }
  std::span<const std::uint32_t> instanceNumbers() const { return numbers_; }

 private:
  void batchOpaque(const DrawList& list, ClusterOrder order);
  template <class SizeOf>
  void batchOpaque(const DrawList& list, ClusterOrder order, SizeOf sizeOf);
  void appendBlended(const DrawList& list);
  void appendInstance(LookPart part, std::uint32_t batch, std::uint32_t instance);
  std::size_t bind(const Draw& draw, const Draw* previous);

  gpu::Device& device_;
  GpuLooks& looks_;
  const InstanceTable& instances_;

  std::vector<std::uint32_t> batchSizes_;  // all zero between frames
  ScratchVector<std::uint32_t> seenBatches_;
  ScratchVector<std::uint32_t> numbers_;  // of the instances, draw by draw
  ScratchVector<Draw> draws_, spareDraws_;
  bool forShadows_ = false;
  ScratchVector<gpu::DrawCommand> commands_;
  std::vector<std::uint32_t> runStarts_;  // of the draws that share bindings, and then their end
  GpuBuffer numberBuffer_;
  std::array<Surface::Texture, kTextureSlots> boundTextures_;
};

}  // namespace tercet::detail
