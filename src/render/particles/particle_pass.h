#pragma once

#include <tercet/frame/stats.h>

#include "render/particles/particle_field.h"

namespace tercet::detail {

// Finds the clouds that a camera sees, and draws all of one look at once. The shader does the rest.
class ParticlePass {
 public:
  ParticlePass(gpu::Device& device, GpuLooks& looks, const RenderScene& scene, const Culler& culler);

  void apply(const Packet& packet);

  // Before the camera's pass, which must take the commands().
  void prepare(const View& view, double seconds, FrameStats& stats);
  std::span<const gpu::DrawCommand> commands() const { return commands_; }

  // Last in that pass. `firstCommand` is where its own lie among the pass's.
  void draw(std::uint32_t firstCommand, FrameStats& stats) const;

  std::size_t heldBytes() const { return heldBy(field_, seen_, rows_, numbers_); }

 private:
  struct Seen {
    std::uint64_t look;
    float depth;
    const Cloud* cloud;
    Cloud::Living living;
  };

  // Spray in particles.hlsl.
  struct SprayRows {
    Affine pose;
    Vec4 births, drift, velocity, gravity, direction, volume, ranges, sizes, fades, color, endColor;
  };

  void cull(const View& view, double seconds);
  void keepWithinLimit();
  Affine poseOf(const Cloud& cloud, float phase) const;
  static SprayRows rowsOf(const Seen& seen, const Affine& pose, double seconds);

  gpu::Device& device_;
  ParticleField field_;
  std::vector<Seen> seen_;
  std::vector<SprayRows> rows_;
  std::vector<std::uint32_t> numbers_;
  std::vector<gpu::DrawCommand> commands_;
  std::vector<const GpuPart*> parts_;  // one for each command
  GpuBuffer corners_, indices_, rowBuffer_, numberBuffer_;
};

}  // namespace tercet::detail
