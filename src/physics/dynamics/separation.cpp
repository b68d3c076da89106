#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "physics/dynamics/conversions.h"
#include "physics/dynamics/convex.h"

namespace tercet::detail::bullet {
namespace {

// A shape's core as Bullet's GJK sees it. Its tolerances are absolute, so it is shown the scene from nearby and at a
// scale that suits them.
class Core final : public btConvexInternalShape {
 public:
  Core(const PlacedConvex& shape, Vec3 origin, float zoom)
      : shape_(shape), offset_(shape.position - origin), zoom_(zoom) {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
  }

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
    return toBullet((offset_ + shape_.axes * shape_.convex.farthestOfCore(fromBullet(direction) * shape_.axes)) *
                    zoom_);
  }
  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* points,
                                                         int count) const override {
    for (int i = 0; i < count; ++i) points[i] = localGetSupportingVertexWithoutMargin(directions[i]);
  }
  void calculateLocalInertia(btScalar, btVector3& inertia) const override { inertia.setZero(); }
  const char* getName() const override { return "Core"; }

 private:
  const PlacedConvex& shape_;
  Vec3 offset_;
  float zoom_;
};

// The face of a box or triangle that `a` is most clearly in front of, and how far the nearest point of `a` is from
// its plane. That is a lower bound, and it is the true distance if the point is `over` the face.
struct FaceGap {
  Separation gap{kUp, Vec3(0), std::numeric_limits<float>::lowest()};
  bool over = false;
};

FaceGap boxFaceGap(const PlacedConvex& a, const PlacedConvex& box) {
  FaceGap best;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 normal = box.axes[axis] * std::copysign(1.0f, glm::dot(a.position - box.position, box.axes[axis]));
    const Vec3 nearest = a.farthest(-normal);
    const float distance = glm::dot(nearest - box.position, normal) - box.convex.half[axis];
    if (distance <= best.gap.distance) continue;
    Vec3 local = glm::abs((nearest - box.position) * box.axes);
    local[axis] = 0;
    best = {{normal, nearest - normal * distance, distance},
            glm::all(glm::lessThanEqual(local, box.convex.half - box.convex.margin))};
  }
  return best;
}

FaceGap triangleFaceGap(const PlacedConvex& a, const PlacedConvex& b) {
  const auto& [p, q, r] = b.convex.triangle;
  const Vec3 front = glm::normalize(glm::cross(q - p, r - p));
  const Vec3 normal = glm::dot(a.position - b.position - p, front) < 0 ? -front : front;
  const Vec3 nearest = a.farthest(-normal), local = nearest - b.position;
  const float distance = glm::dot(local - p, normal);
  const auto inside = [&](Vec3 from, Vec3 to) { return glm::dot(glm::cross(to - from, local - from), front) >= 0; };
  return {{normal, nearest - normal * distance, distance}, inside(p, q) && inside(q, r) && inside(r, p)};
}

Separation coreSeparation(const PlacedConvex& a, const PlacedConvex& b, Vec3 guess) {
  const bool aIsSmaller = b.convex.kind == Convex::Kind::Triangle || a.convex.outerRadius <= b.convex.outerRadius;
  const PlacedConvex& smaller = aIsSmaller ? a : b;
  const float zoom = 10 / smaller.convex.innerRadius;
  const Core coreA(a, smaller.position, zoom), coreB(b, smaller.position, zoom);
  const btTransform identity(btMatrix3x3(1, 0, 0, 0, 1, 0, 0, 0, 1));
  btGjkEpaSolver2::sResults found{};
  const bool apart =
      btGjkEpaSolver2::Distance(&coreA, identity, &coreB, identity, toBullet(guess), found) && found.distance > 1e-3f;
  const bool known =
      apart || btGjkEpaSolver2::Penetration(&coreA, identity, &coreB, identity, toBullet(-guess), found, false);
  const float margins = a.convex.margin + b.convex.margin;
  if (!known || !(std::abs(found.normal.length2() - 1) < 0.01f)) {  // the cores just touch
    return {guess, aIsSmaller ? a.farthest(-guess) + guess * margins : b.farthest(guess), -margins};
  }
  const Vec3 normal = fromBullet(found.normal);
  return {normal, smaller.position + fromBullet(found.witnesses[1]) / zoom + normal * b.convex.margin,
          found.distance / zoom - margins};
}

}  // namespace

std::optional<Separation> separation(const PlacedConvex& a, const PlacedConvex& b, float reach) {
  FaceGap face;
  if (b.convex.kind == Convex::Kind::Box) {
    face = boxFaceGap(a, b);
  } else if (b.convex.kind == Convex::Kind::Triangle) {
    face = triangleFaceGap(a, b);
  } else if (const float apart = glm::distance(a.position, b.position); apart > 1e-6f) {
    face.gap.normal = (a.position - b.position) / apart;
    if (apart - a.convex.outerRadius - b.convex.outerRadius > reach) return {};
  }
  if (face.gap.distance > reach) return {};
  if (face.over && face.gap.distance > -a.convex.innerRadius) return face.gap;

  // Cores make edges and corners round, so they are asked a little further.
  const Separation found = coreSeparation(a, b, face.gap.normal);
  const auto rounding = [](const Convex& convex) { return convex.kind == Convex::Kind::Round ? 0 : convex.margin; };
  if (!(found.distance <= reach + rounding(a.convex) + rounding(b.convex))) return {};
  return found;
}

// The distance between convex shapes is a convex function of a straight motion, so Newton's method never overshoots.
std::optional<float> timeOfImpact(const PlacedConvex& a, Vec3 motion, const PlacedConvex& b, float allowed) {
  constexpr int kMostRounds = 16;
  const float length = glm::length(motion), close = std::min(allowed / 10, 0.001f);
  float time = 0, deepest = 0;
  std::optional<float> touch;
  for (int round = 0; round < kMostRounds; ++round) {
    const std::optional<Separation> gap = separation(a.moved(motion * time), b, length * (1 - time));
    if (!gap) return {};
    if (round == 0) deepest = std::min(-allowed, gap->distance - allowed / 5);
    if (gap->distance <= deepest + close) break;
    const float closing = -glm::dot(motion, gap->normal);
    if (closing * (1 - time) <= gap->distance - deepest) return {};
    if (!touch && gap->distance <= close) touch = time;
    time += (gap->distance - (touch ? deepest : 0)) / closing;
  }
  return touch.value_or(time);
}

}  // namespace tercet::detail::bullet
