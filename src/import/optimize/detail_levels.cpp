#include "import/optimize/detail_levels.h"

#include <meshoptimizer.h>

#include <cmath>

#include "assets/model_limits.h"
#include "import/optimize/level_error.h"

namespace tercet::detail {
namespace {

// Each level aims at a third of the triangles before it, so all of them together add half to the indices.
constexpr std::size_t kLevelRatio = 3;

// Below this, another level saves less than its draw costs.
constexpr std::size_t kFewestTriangles = 96;

// As a share of the part's size. A level that is further off would be drawn only a few pixels wide.
constexpr float kMostRelativeError = 0.1f;

// Beyond this, squares of distances overflow.
constexpr float kLargestSize = 1e15f;

std::vector<std::uint32_t> simplified(const MeshData& part, const std::vector<std::uint32_t>& indices) {
  std::vector<std::uint32_t> fewer(indices.size());
  fewer.resize(meshopt_simplify(fewer.data(), indices.data(), indices.size(), &part.positions[0].x,
                                part.positions.size(), sizeof(Vec3), indices.size() / 3 / kLevelRatio * 3,
                                kMostRelativeError, meshopt_SimplifyLockBorder, nullptr));
  fewer.shrink_to_fit();
  return fewer;
}

}  // namespace

std::vector<DetailLevel> makeDetailLevels(const MeshData& part) {
  if (part.normals.empty() || part.triangleCount() < kFewestTriangles) return {};
  if (meshopt_simplifyScale(&part.positions[0].x, part.positions.size(), sizeof(Vec3)) > kLargestSize) return {};

  const LevelErrorGauge gauge(part);
  std::vector<DetailLevel> levels;
  while (levels.size() < kDetailLevelLimit.most) {
    const std::vector<std::uint32_t>& finer = levels.empty() ? part.indices : levels.back().indices;
    if (finer.size() / 3 < kFewestTriangles) break;
    DetailLevel level{simplified(part, finer)};
    if (level.indices.empty() || level.indices.size() > finer.size() / 4 * 3) break;
    level.error = gauge.measure(level.indices);
    if (!std::isfinite(level.error)) break;
    // A finer level that is no more exact would never be chosen.
    while (!levels.empty() && levels.back().error >= level.error) levels.pop_back();
    levels.push_back(std::move(level));
  }
  return levels;
}

}  // namespace tercet::detail
