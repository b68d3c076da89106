#include "render/geometry_pool.h"

#include <glm/gtc/type_ptr.hpp>
#include <numeric>

namespace tercet::detail {
namespace {

template <class Vector>
void append(std::vector<float>& floats, const Vector& value) {
  floats.insert(floats.end(), glm::value_ptr(value), glm::value_ptr(value) + Vector::length());
}

void appendVertex(std::vector<float>& floats, const MeshData& part, std::size_t vertex, const Vec3* normal) {
  append(floats, part.positions[vertex]);
  if (normal) append(floats, *normal);
  if (!part.tangents.empty()) append(floats, part.tangents[vertex]);
  if (!part.uv0.empty()) append(floats, part.uv0[vertex]);
  if (!part.uv1.empty()) append(floats, part.uv1[vertex]);
  if (!part.colors.empty()) append(floats, part.colors[vertex].rgba());
}

// Gives each triangle three vertices of its own, with its normal.
void appendFlat(std::vector<float>& floats, const MeshData& part, std::span<const std::uint32_t> indices) {
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return glm::dvec3(part.positions[indices[i + k]]); };
    const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const Vec3 normal = glm::dot(area, area) > 0 ? Vec3(glm::normalize(area)) : kUp;
    for (const std::uint32_t vertex : indices.subspan(i, 3)) appendVertex(floats, part, vertex, &normal);
  }
}

}  // namespace

std::uint32_t RangeAllocator::allocate(std::uint32_t count) {
  const auto gap = std::ranges::find_if(gaps_, [&](const auto& entry) { return entry.second >= count; });
  if (gap == gaps_.end()) return std::exchange(end_, end_ + count);
  const auto [first, size] = *gap;
  gaps_.erase(gap);
  if (size > count) gaps_[first + count] = size - count;
  return first;
}

void RangeAllocator::free(std::uint32_t first, std::uint32_t count) {
  if (count == 0) return;
  if (const auto after = gaps_.extract(first + count)) count += after.mapped();
  if (const auto next = gaps_.lower_bound(first); next != gaps_.begin()) {
    if (const auto before = std::prev(next); before->first + before->second == first) {
      first = before->first;
      count += before->second;
      gaps_.erase(before);
    }
  }
  if (first + count == end_) {
    end_ = first;
  } else {
    gaps_[first] = count;
  }
}

GeometryPool::Range GeometryPool::add(const MeshData& part, std::size_t& bytesSent) {
  const bool flat = part.normals.empty() && part.topology == Topology::Triangles;
  Range range{.layout = part.layout()};
  if (flat) range.layout.add(VertexAttribute::Normal);
  range.indexCount = static_cast<std::uint32_t>(part.indexCount());
  range.vertexCount = flat ? range.indexCount : static_cast<std::uint32_t>(part.positions.size());

  std::vector<std::uint32_t> inOrder(flat || part.indices.empty() ? range.indexCount : 0);
  std::iota(inOrder.begin(), inOrder.end(), 0u);
  const std::size_t stride = gpu::vertexBytes(range.layout);
  std::vector<float> floats;
  floats.reserve(range.vertexCount * stride / sizeof(float));
  if (flat) appendFlat(floats, part, part.indices.empty() ? inOrder : part.indices);
  for (std::size_t i = 0; !flat && i < range.vertexCount; ++i)
    appendVertex(floats, part, i, part.normals.empty() ? nullptr : &part.normals[i]);

  Arena& arena = arenas_.try_emplace(range.layout.bits, device_).first->second;
  range.arena = &arena;
  range.firstVertex = arena.vertexRanges.allocate(range.vertexCount);
  range.coarserLevels = flat ? 0 : std::min(static_cast<std::uint32_t>(part.detailLevels.size()), kDetailLevels - 1);
  for (std::uint32_t i = 0; i < range.coarserLevels; ++i)
    range.levelEnds[i] = range.end(i) + static_cast<std::uint32_t>(part.detailLevels[i].indices.size());
  range.firstIndex = arena.indexRanges.allocate(range.end(range.coarserLevels));
  arena.indices.reserve(std::size_t{range.firstIndex + range.end(range.coarserLevels)} * sizeof(std::uint32_t));
  bytesSent += arena.vertices.write(range.firstVertex * stride, std::as_bytes(std::span(floats)));
  bytesSent += arena.indices.write(range.firstIndex * sizeof(std::uint32_t),
                                   std::as_bytes(std::span(inOrder.empty() ? part.indices : inOrder)));
  for (std::uint32_t i = 0; i < range.coarserLevels; ++i) {
    bytesSent += arena.indices.write(std::size_t{range.firstIndex + range.end(i)} * sizeof(std::uint32_t),
                                     std::as_bytes(std::span(part.detailLevels[i].indices)));
  }
  return range;
}

void GeometryPool::remove(const Range& range) {
  range.arena->vertexRanges.free(range.firstVertex, range.vertexCount);
  range.arena->indexRanges.free(range.firstIndex, range.end(range.coarserLevels));
}

}  // namespace tercet::detail
