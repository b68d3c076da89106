#include "debugger/graphs/shape_outlines.h"

#include <algorithm>

#include "physics/hull_corners.h"
#include "physics/pieces.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kMostHullsKept = 8192;

Vec3 placedIn(const Convex& convex, Vec3 local) { return convex.origin + convex.axes * DVec3(local); }

}  // namespace

bool ShapeOutlines::add(const PlacedShape& placed, Vec3 eye, Color color, std::vector<LineVertex>& lines) {
  lines_ = &lines;
  color_ = color;
  switch (placed.shape.kind()) {
    case Shape::Kind::None: break;
    case Shape::Kind::Box: addBox(Convex::of(placed)); break;
    case Shape::Kind::Sphere:
    case Shape::Kind::Capsule: addRounded(Convex::of(placed), glm::normalize(placed.pose.rotation)); break;
    case Shape::Kind::ConvexHull: addHull(Convex::of(placed), placed.shape); break;
    case Shape::Kind::TriangleMesh:
    case Shape::Kind::HeightField: return addSurface(placed, eye);
  }
  return true;
}

void ShapeOutlines::addBox(const Convex& box) {
  const auto corner = [&](int bits) {
    return placedIn(box, Vec3(glm::bvec3(bits & 1, bits & 2, bits & 4)) * 2.0f - 1.0f);
  };
  for (int from = 0; from < 8; ++from) {
    for (const int axis : {1, 2, 4}) {
      if (!(from & axis)) addLine(corner(from), corner(from | axis));
    }
  }
}

// A sphere is a capsule whose ends meet.
void ShapeOutlines::addRounded(const Convex& core, Quat rotation) {
  const Mat3 axes = glm::mat3_cast(rotation) * static_cast<float>(core.radius);
  const Vec3 top = placedIn(core, kUp), bottom = placedIn(core, -kUp);
  addArc(top, axes[0], axes[2], 4);
  for (const Vec3 side : {axes[0], axes[2]}) {
    addArc(top, side, axes[1], 2);
    addArc(bottom, side, -axes[1], 2);
  }
  if (top == bottom) return;
  addArc(bottom, axes[0], axes[2], 4);
  for (const Vec3 side : {axes[0], -axes[0], axes[2], -axes[2]}) addLine(top + side, bottom + side);
}

void ShapeOutlines::addArc(Vec3 center, Vec3 from, Vec3 toward, int quarters) {
  constexpr int kSegmentsInQuarter = 6;
  Vec3 last = center + from;
  for (int segment = 1; segment <= quarters * kSegmentsInQuarter; ++segment) {
    const float angle = kPi / 2 * static_cast<float>(segment) / kSegmentsInQuarter;
    const Vec3 next = center + from * std::cos(angle) + toward * std::sin(angle);
    addLine(std::exchange(last, next), next);
  }
}

void ShapeOutlines::addHull(const Convex& hull, const Shape& shape) {
  if (hulls_.size() > kMostHullsKept) hulls_.clear();
  const auto [found, added] = hulls_.try_emplace(shape.points().data());
  if (added) found->second = {shape, hullEdges(shape.points())};
  for (const Vec3 end : found->second.ends) lines_->push_back({placedIn(hull, end), color_});
}

bool ShapeOutlines::addSurface(const PlacedShape& placed, Vec3 eye) {
  constexpr float kAnywhere = 1e15f;
  nearest_.clear();
  bool whole = true;
  Pieces(placed).around(eye, kAnywhere, [&](const Convex& piece) {
    const Triangle corners{placedIn(piece, piece.points[0]), placedIn(piece, piece.points[1]),
                           placedIn(piece, piece.points[2])};
    nearest_.push_back({glm::distance(eye, (corners[0] + corners[1] + corners[2]) / 3.0f), corners});
    std::ranges::push_heap(nearest_, {}, &NearTriangle::distance);
    if (nearest_.size() <= kMostTriangles) return kAnywhere;
    whole = false;
    std::ranges::pop_heap(nearest_, {}, &NearTriangle::distance);
    nearest_.pop_back();
    return nearest_.front().distance;
  });
  for (const NearTriangle& triangle : nearest_) {
    for (std::size_t i = 0; i < 3; ++i) addLine(triangle.corners[i], triangle.corners[(i + 1) % 3]);
  }
  return whole;
}

}  // namespace tercet::detail
