#pragma once

#include <tercet/frame/stats.h>

#include "core/jobs.h"
#include "render/gpu_looks.h"
#include "render/instance_table.h"
#include "render/render_scene.h"

namespace tercet::detail {

// Works out the poses of the animated objects that a camera or its shadows show.
class Poser {
 public:
  Poser(gpu::Device& /*device*/, GpuLooks& /*looks*/, RenderScene& /*scene*/, InstanceTable& instances, Jobs& /*jobs*/)
      : instances_(instances) {}

  // After the scene has had the packet.
  void apply(const Packet& /*packet*/) {}

  void beginCamera(float /*phase*/) {}

  // The object's number in the InstanceTable. It may be asked for again, for a shadow.
  std::uint32_t instance(std::uint32_t /*slot*/, std::uint32_t /*look*/, const Affine& world) {
    const std::uint32_t number = instances_.addPassing(1);
    *instances_.passing(number) = world;
    return number;
  }

  // After culling and before the table is sent: fills in the poses, and binds what the shaders need.
  void finish(FrameStats& /*stats*/) {}

 private:
  InstanceTable& instances_;
};

}  // namespace tercet::detail
