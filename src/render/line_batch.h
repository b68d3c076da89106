#pragma once

#include "render/gpu_looks.h"

namespace tercet::detail {

// The latest tick's debug lines, as one part that the render graph can draw.
class LineBatch {
 public:
  LineBatch(gpu::Device& device, GpuLooks& looks) : looks_(looks), arena_(device) {}

  // Returns the bytes sent.
  std::size_t apply(const Packet& packet);

  // Null when there are no lines.
  const GpuPart* part() const { return part_.geometry.indexCount > 0 ? &part_ : nullptr; }

 private:
  GpuLooks& looks_;
  GeometryPool::Arena arena_;
  std::vector<std::uint32_t> indices_;
  Look::Part source_;
  GpuPart part_;
};

}  // namespace tercet::detail
