#pragma once

#include <tercet/assets/mesh_data.h>

#include <map>

#include "render/gpu_buffer.h"

namespace tercet::detail {

// Hands out ranges of an array that has no end, reusing the first gap that is large enough.
class RangeAllocator {
 public:
  std::uint32_t allocate(std::uint32_t count);
  void free(std::uint32_t first, std::uint32_t count);

 private:
  std::map<std::uint32_t, std::uint32_t> gaps_;  // first to count
  std::uint32_t end_ = 0;
};

// Meshes with one vertex layout share a pair of buffers, so that one call can draw many of them.
class GeometryPool {
 public:
  struct Arena {
    explicit Arena(gpu::Device& device)
        : vertices(device, gpu::BufferUse::Vertices), indices(device, gpu::BufferUse::Indices) {}

    GpuBuffer vertices, indices;
    RangeAllocator vertexRanges, indexRanges;
  };

  struct Range {
    Arena* arena = nullptr;
    VertexLayout layout{};
    std::uint32_t firstVertex = 0, vertexCount = 0, firstIndex = 0, indexCount = 0;
  };

  explicit GeometryPool(gpu::Device& device) : device_(device) {}

  // Adds what it sends to `bytesSent`.
  Range add(const MeshData& part, std::size_t& bytesSent);
  static void remove(const Range& range);

 private:
  gpu::Device& device_;
  std::map<std::uint32_t, Arena> arenas_;
};

}  // namespace tercet::detail
