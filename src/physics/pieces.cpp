#include "physics/pieces.h"

namespace tercet::detail {

Pieces::Pieces(const PlacedShape& placed)
    : whole_(Convex::of(placed)), surface_(placed.isSurface() ? &ShapeData::of(placed.shape) : nullptr) {
  if (surface_) toLocal_ = glm::inverse(whole_.axes);
}

bool Pieces::near(const Aabb& box, Visit visit) const {
  bool going = true;
  along(box, Vec3(0), 0, [&](const Convex& piece) {
    going = visit(piece) >= 0;
    return going ? 0.0f : -1.0f;
  });
  return going;
}

void Pieces::along(const Aabb& box, Vec3 direction, float maxDistance, Visit visit) const {
  if (!surface_) return static_cast<void>(visit(whole_));
  const DVec3 middle = (DVec3(box.min) + DVec3(box.max)) / 2.0;
  const DVec3 half = DVec3(box.max) - middle + (kTouching + 1e-7 * glm::length(middle));
  const Ray local{toLocal_ * (middle - whole_.origin), toLocal_ * DVec3(direction)};
  const Vec3 localHalf =
      glm::abs(toLocal_[0]) * half.x + glm::abs(toLocal_[1]) * half.y + glm::abs(toLocal_[2]) * half.z;
  surface_->patches.cast(local, localHalf, maxDistance, [&](const BoxTree::Item& patch) {
    return maxDistance = visitPatch(patch.id, maxDistance, visit);
  });
}

void Pieces::around(Vec3 point, float maxDistance, Visit visit) const {
  if (!surface_) return static_cast<void>(visit(whole_));
  const DMat3& axes = whole_.axes;
  const auto shrink = static_cast<float>(std::min({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}));
  surface_->patches.nearest(toLocal_ * (DVec3(point) - whole_.origin), maxDistance / shrink,
                            [&](const BoxTree::Item& patch) {
                              maxDistance = visitPatch(patch.id, maxDistance, visit);
                              return maxDistance / shrink;
                            });
}

float Pieces::visitPatch(std::uint32_t patch, float limit, Visit visit) const {
  ShapeData::Patch room;
  Convex piece = whole_;
  for (const Triangle& triangle : surface_->triangles(patch, room)) {
    piece.points = triangle;
    if ((limit = visit(piece)) < 0) break;
  }
  return limit;
}

}  // namespace tercet::detail
