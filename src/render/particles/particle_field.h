#pragma once

#include "render/culler.h"
#include "render/particles/cloud.h"
#include "render/particles/particle_looks.h"

namespace tercet::detail {

// Every cloud that has particles alive. It follows the emitters, so their motion needs no record of its own.
class ParticleField {
 public:
  ParticleField(GpuLooks& looks, const RenderScene& scene, const Culler& culler)
      : looks_(looks), scene_(scene), culler_(culler) {}

  // After the scene has taken the packet.
  void apply(const Packet& packet);

  std::span<const Cloud> running() const { return running_; }  // one for each emitter that is emitting
  std::span<const Cloud> ended() const { return ended_; }

  // In the world, with its own scale.
  Affine poseOf(std::uint32_t slot, float phase) const;

  std::size_t heldBytes() const { return heldBy(running_, ended_, emitters_); }

 private:
  struct Emitter {
    std::uint32_t serial = 0;
    std::uint32_t running = kNone;  // its place in that list
  };

  void addEnded(const Spray& spray);
  void setEmitter(const EmitterRecord& record);
  void keep(const Cloud& cloud, double begin, double end);
  void follow(Cloud& running);
  void refresh(Cloud& cloud) const;

  ParticleLooks looks_;
  const RenderScene& scene_;
  const Culler& culler_;
  std::vector<Cloud> running_, ended_;
  SparseColumn<Emitter> emitters_;
  std::uint32_t clearings_ = 0;
  double now_ = 0;
  double slack_ = 0;  // how far from that a frame may be
  float tickSeconds_ = 0;
};

}  // namespace tercet::detail
