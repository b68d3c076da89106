#include "render/geometry_pool.h"

#include <bit>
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

// Addresses are raised so that their bits are those of ordinary floats, which no device changes. See deform.hlsli.
void appendAddresses(std::vector<float>& floats, std::uint32_t own, std::uint32_t next, std::uint32_t last) {
  for (const std::uint32_t address : {own, next, last, 0u})
    floats.push_back(std::bit_cast<float>(address + 0x20000000u));
}

// Gives each triangle three vertices of its own, with its normal.
void appendFlat(std::vector<float>& floats, const MeshData& part, std::span<const std::uint32_t> indices,
                std::span<const std::uint32_t> records) {
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return glm::dvec3(part.positions[indices[i + k]]); };
    const auto record = [&](std::size_t k) { return records[indices[i + k % 3]]; };
    const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const Vec3 normal = glm::dot(area, area) > 0 ? Vec3(glm::normalize(area)) : kUp;
    for (std::size_t k = 0; k < 3; ++k) {
      appendVertex(floats, part, indices[i + k], &normal);
      if (!records.empty()) appendAddresses(floats, record(k), record(k + 1), record(k + 2));
    }
  }
}

void appendShared(std::vector<float>& floats, const MeshData& part, std::span<const std::uint32_t> records) {
  for (std::size_t i = 0; i < part.positions.size(); ++i) {
    appendVertex(floats, part, i, part.normals.empty() ? nullptr : &part.normals[i]);
    if (!records.empty()) appendAddresses(floats, records[i], 0, 0);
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
  return addVertices(part, {}, bytesSent);
}

GeometryPool::Range GeometryPool::add(const DeformedPart& part, std::size_t& bytesSent) {
  const auto count = static_cast<std::uint32_t>(part.records.size());
  const std::uint32_t first = recordRanges_.allocate(count);
  bytesSent += records_.write(first * sizeof(Vec4), std::as_bytes(std::span(part.records)));
  std::vector<std::uint32_t> addresses = part.recordOf;
  for (std::uint32_t& address : addresses) address += first;
  Range range = addVertices(part.vertices, addresses, bytesSent);
  range.recordRanges = &recordRanges_;
  range.firstRecord = first;
  range.recordCount = count;
  return range;
}

GeometryPool::Range GeometryPool::addVertices(const MeshData& part, std::span<const std::uint32_t> records,
                                              std::size_t& bytesSent) {
  const bool flat = part.normals.empty() && part.topology == Topology::Triangles;
  Range range{.layout = part.layout(), .indexCount = static_cast<std::uint32_t>(part.indexCount())};
  if (flat) range.layout.add(VertexAttribute::Normal);
  if (!records.empty()) range.layout.add(kDeformAttribute);
  range.coarserLevels = std::min(static_cast<std::uint32_t>(part.detailLevels.size()), kDetailLevels - 1);
  for (std::uint32_t i = 0; i < range.coarserLevels; ++i)
    range.levelEnds[i] = range.end(i) + static_cast<std::uint32_t>(part.detailLevels[i].indices.size());
  const std::uint32_t allIndices = range.end(range.coarserLevels);
  range.vertexCount = flat ? allIndices : static_cast<std::uint32_t>(part.positions.size());

  std::vector<std::uint32_t> inOrder(flat ? allIndices : part.indices.empty() ? range.indexCount : 0);
  std::iota(inOrder.begin(), inOrder.end(), 0u);
  const auto indicesOf = [&](std::uint32_t level) -> std::span<const std::uint32_t> {
    if (level > 0) return part.detailLevels[level - 1].indices;
    return {part.indices.empty() ? inOrder.data() : part.indices.data(), range.indexCount};
  };
  const std::size_t stride = gpu::vertexBytes(range.layout);
  std::vector<float> floats;
  floats.reserve(range.vertexCount * stride / sizeof(float));
  for (std::uint32_t level = 0; flat && level <= range.coarserLevels; ++level)
    appendFlat(floats, part, indicesOf(level), records);
  if (!flat) appendShared(floats, part, records);

  Arena& arena = arenas_.try_emplace(range.layout.bits, device_).first->second;
  range.arena = &arena;
  range.firstVertex = arena.vertexRanges.allocate(range.vertexCount);
  range.firstIndex = arena.indexRanges.allocate(allIndices);
  bytesSent += arena.vertices.write(range.firstVertex * stride, std::as_bytes(std::span(floats)));
  arena.indices.reserve((std::size_t{range.firstIndex} + allIndices) * sizeof(std::uint32_t));
  std::size_t offset = range.firstIndex * sizeof(std::uint32_t);
  for (std::uint32_t level = 0; level <= (flat ? 0 : range.coarserLevels); ++level) {
    const auto bytes = std::as_bytes(flat ? std::span<const std::uint32_t>(inOrder) : indicesOf(level));
    bytesSent += arena.indices.write(std::exchange(offset, offset + bytes.size()), bytes);
  }
  return range;
}

void GeometryPool::remove(const Range& range) {
  if (range.recordRanges) range.recordRanges->free(range.firstRecord, range.recordCount);
  range.arena->vertexRanges.free(range.firstVertex, range.vertexCount);
  range.arena->indexRanges.free(range.firstIndex, range.end(range.coarserLevels));
}

}  // namespace tercet::detail
