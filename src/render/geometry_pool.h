#pragma once

#include <tercet/assets/mesh_data.h>

#include <map>

#include "render/animation/deformed_part.h"
#include "render/draw_list.h"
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
    RangeAllocator* recordRanges = nullptr;  // if it is deformed
    std::uint32_t firstRecord = 0, recordCount = 0;

    // The indices of the coarser levels follow those. Each entry is where one ends, counted from `firstIndex`.
    std::uint32_t coarserLevels = 0;
    std::array<std::uint32_t, kDetailLevels - 1> levelEnds{};

    std::uint32_t end(std::uint32_t level) const { return level == 0 ? indexCount : levelEnds[level - 1]; }
    gpu::DrawCommand command(std::uint32_t level, std::uint32_t firstInstance, std::uint32_t instances) const {
      level = std::min(level, coarserLevels);
      const std::uint32_t start = level == 0 ? 0 : end(level - 1);
      return {end(level) - start, instances, firstIndex + start, firstVertex, firstInstance};
    }
  };

  explicit GeometryPool(gpu::Device& device) : device_(device), records_(device, gpu::BufferUse::Structured) {}

  // Adds what it sends to `bytesSent`.
  Range add(const MeshData& part, std::size_t& bytesSent);
  Range add(const DeformedPart& part, std::size_t& bytesSent);
  static void remove(const Range& range);

  // The records of all deformed parts.
  gpu::BufferId deformBuffer() const { return records_.id(); }

 private:
  // `records` has each vertex's address among those, or is empty.
  Range addVertices(const MeshData& part, std::span<const std::uint32_t> records, std::size_t& bytesSent);

  gpu::Device& device_;
  std::map<std::uint32_t, Arena> arenas_;
  GpuBuffer records_;
  RangeAllocator recordRanges_;
};

}  // namespace tercet::detail
