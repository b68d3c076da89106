#include "import/optimize/level_error.h"

#include <cmath>

namespace tercet::detail {
namespace {

// The surfaces are compared at samples, and may be a little further apart between them.
constexpr float kSamplingMargin = 1.25f;

// No error is less than this share of the mean edge. A flat grid loses nothing by simplifying, but an effect may bend
// it, so it keeps its vertices when it is near.
constexpr float kLeastShareOfEdge = 0.01f;

// A normal that is off by a radian counts as this much of a wholly wrong colour.
constexpr float kNormalImportance = 0.25f;

// A point of a triangle.
struct Spot {
  Corners corners;
  Vec3 shares;

  template <class T>
  T of(const std::vector<T>& values) const {
    return values[corners[0]] * shares.x + values[corners[1]] * shares.y + values[corners[2]] * shares.z;
  }
};

Spot nearestSpot(const std::vector<Vec3>& at, Vec3 point, const Corners& corners) {
  return {corners, nearestShares(point, at[corners[0]], at[corners[1]], at[corners[2]])};
}

// From differences, which keep their digits far from the origin.
float distanceTo(const std::vector<Vec3>& at, Vec3 point, const Spot& spot) {
  const auto& [a, b, c] = spot.corners;
  return glm::length((at[a] - point) * spot.shares.x + (at[b] - point) * spot.shares.y +
                     (at[c] - point) * spot.shares.z);
}

template <class T>
float longestEdge(const std::vector<T>& at, const Corners& corners) {
  const auto& [a, b, c] = corners;
  return std::max({glm::distance(at[a], at[b]), glm::distance(at[b], at[c]), glm::distance(at[c], at[a])});
}

// As a share of the triangle's extent in the texture.
float textureSlip(const std::vector<Vec2>& uvs, std::uint32_t vertex, const Spot& spot) {
  if (uvs.empty()) return 0;
  constexpr float kUnseen = 1e-5f;  // a sixth of a texel of the largest image
  const float slip = glm::distance(uvs[vertex], spot.of(uvs));
  return slip < kUnseen ? 0 : slip / std::max(longestEdge(uvs, spot.corners), slip);
}

// The share of the vertex's weight that the spot gives to other joints.
float strayWeight(const MeshData& part, std::uint32_t vertex, const Spot& spot) {
  const std::size_t each = part.jointsPerVertex();
  const auto weightsAt = [&](std::size_t index) { return std::span(part.jointWeights).subspan(index * each, each); };
  float stray = 0;
  for (const JointWeight& own : weightsAt(vertex)) {
    if (own.weight == 0) break;
    float theirs = 0;
    for (int i = 0; i < 3; ++i) {
      for (const JointWeight& other : weightsAt(spot.corners[static_cast<std::size_t>(i)])) {
        if (other.joint == own.joint) theirs += other.weight * spot.shares[i];
      }
    }
    stray += std::max(own.weight - theirs, 0.0f);
  }
  return stray;
}

// From 0 to 1: how much of the triangle looks or bends wrongly if the spot stands in for the vertex.
float mismatch(const MeshData& part, std::uint32_t vertex, const Spot& spot) {
  float most = std::max({kNormalImportance * glm::distance(part.normals[vertex], spot.of(part.normals)),
                         textureSlip(part.uv0, vertex, spot), textureSlip(part.uv1, vertex, spot),
                         strayWeight(part, vertex, spot)});
  if (!part.colors.empty()) {
    Vec4 gap = part.colors[vertex].rgba();
    for (int i = 0; i < 3; ++i) gap -= part.colors[spot.corners[static_cast<std::size_t>(i)]].rgba() * spot.shares[i];
    most = std::max(most, glm::length(gap));
  }
  return most < 1 ? most : 1;
}

// With any one target at full weight.
float morphGap(const MeshData& part, std::uint32_t vertex, const Spot& spot) {
  float most = 0;
  for (const MorphTarget& target : part.morphTargets) {
    if (target.positions.empty()) continue;
    most = std::max(most, glm::distance(target.positions[vertex], spot.of(target.positions)));
  }
  return most;
}

// The greatest of `atLeast` and the distances from these points of each triangle of `from` to the surface `to`.
float farthestSample(const std::vector<Vec3>& at, const TriangleTree& from, std::span<const Vec3> samples,
                     const TriangleTree& to, float atLeast) {
  std::uint32_t hint = 0;
  for (const Corners& corners : from.triangles()) {
    for (const Vec3 shares : samples) {
      const Vec3 point = Spot{corners, shares}.of(at);
      const auto distance = [&](const Corners& other) { return distanceTo(at, point, nearestSpot(at, point, other)); };
      atLeast = std::max(atLeast, to.leastCost(point, atLeast, hint, distance));
    }
  }
  return atLeast;
}

constexpr float kThird = 1.0f / 3;
constexpr Vec3 kMiddles[] = {{kThird, kThird, kThird}, {0.5f, 0.5f, 0}, {0, 0.5f, 0.5f}, {0.5f, 0, 0.5f}};

}  // namespace

float LevelErrorGauge::measure(std::span<const std::uint32_t> indices) const {
  const TriangleTree level(part_.positions, indices);
  double edges = 0;
  for (const Corners& corners : level.triangles()) edges += longestEdge(part_.positions, corners);
  const float least = kLeastShareOfEdge * static_cast<float>(edges / static_cast<double>(level.triangles().size()));
  return kSamplingMargin * fromLevel(level, fromFullSurface(level, least));
}

float LevelErrorGauge::fromFullSurface(const TriangleTree& level, float atLeast) const {
  const std::vector<Vec3>& at = part_.positions;
  std::vector<bool> kept(at.size());
  for (const Corners& corners : level.triangles()) kept[corners[0]] = kept[corners[1]] = kept[corners[2]] = true;

  std::uint32_t hint = 0;
  for (std::uint32_t vertex = 0; vertex < at.size(); ++vertex) {
    if (kept[vertex]) continue;
    const auto cost = [&](const Corners& corners) {
      const Spot spot = nearestSpot(at, at[vertex], corners);
      const float apart = distanceTo(at, at[vertex], spot) + morphGap(part_, vertex, spot);
      return std::max(apart, mismatch(part_, vertex, spot) * longestEdge(at, corners));
    };
    atLeast = std::max(atLeast, level.leastCost(at[vertex], atLeast, hint, cost));
  }
  // Where the full triangles are much the smaller, their corners are samples enough.
  const bool dense = full_.triangles().size() > 16 * level.triangles().size();
  return dense ? atLeast : farthestSample(at, full_, kMiddles, level, atLeast);
}

float LevelErrorGauge::fromLevel(const TriangleTree& level, float atLeast) const {
  return farthestSample(part_.positions, level, kMiddles, full_, atLeast);
}

}  // namespace tercet::detail
