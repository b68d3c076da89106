#pragma once

#include <map>

#include "render/gpu_looks.h"

namespace tercet::detail {

// What is bound to draw all the particles that have one material, or none.
struct ParticleLook {
  MaterialPtr material;
  GpuPart part;
  std::uint64_t number = 0;  // in the order of first use
  double usedAt = 0;
};

class ParticleLooks {
 public:
  explicit ParticleLooks(GpuLooks& looks) : looks_(looks) {}

  // Before the packet's sprays. It follows a change of shader, and frees the looks that have long been out of use.
  void apply(const Packet& packet);

  std::shared_ptr<const ParticleLook> of(const MaterialPtr& material);

 private:
  GpuPart partFor(const MaterialPtr& material);

  GpuLooks& looks_;
  std::shared_ptr<const Shader> plainShader_, mappedShader_;
  std::map<const Material*, std::shared_ptr<ParticleLook>> byMaterial_;
  std::uint64_t made_ = 0;
  double seconds_ = 0;
};

}  // namespace tercet::detail
