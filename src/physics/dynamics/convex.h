#pragma once

#include <array>
#include <optional>

#include "physics/dynamics/hull.h"
#include "physics/dynamics/rigid_pose.h"
#include "physics/placed_shape.h"

namespace tercet::detail::bullet {

// A scaled convex shape about its centre of mass: a core, and a margin around that.
struct Convex {
  enum class Kind : std::uint8_t { Round, Box, Hull, Triangle };

  Kind kind = Kind::Triangle;
  float margin = 0;
  float innerRadius = 0, outerRadius = 0;
  Vec3 half{0};    // of its bounds; a Round is a sphere or a capsule
  Vec3 center{0};  // in its collider's space, scaled
  std::shared_ptr<const Hull> hull{};
  std::array<Vec3, 3> triangle{};

  // A triangle mesh or height field gives its hull.
  static Convex of(const PlacedShape& placed, HullCache& hulls);

  static Convex ball(float radius) { return {Kind::Round, radius, radius, radius, Vec3(radius)}; }

  // The point farthest along `direction`, which has length 1.
  Vec3 farthest(Vec3 direction) const;
  Vec3 farthestOfCore(Vec3 direction) const;

  // How far its surface may move when it turns by a radian.
  float leverage() const { return kind == Kind::Round ? half.y - margin : outerRadius; }

  Bulk bulk() const;
};

struct PlacedConvex {
  const Convex& convex;
  Vec3 position;
  Mat3 axes;

  PlacedConvex(const Convex& shape, const RigidPose& pose)
      : convex(shape), position(pose.position), axes(glm::mat3_cast(pose.rotation)) {}
  PlacedConvex(const Convex& shape, Vec3 at, const Mat3& turned) : convex(shape), position(at), axes(turned) {}

  PlacedConvex moved(Vec3 offset) const { return {convex, position + offset, axes}; }
  Vec3 farthest(Vec3 direction) const { return position + axes * convex.farthest(direction * axes); }
  Aabb bounds() const;
};

struct Separation {
  Vec3 normal;     // out of b, towards a
  Vec3 point;      // on b
  float distance;  // negative if they overlap
};

// Empty if they are further apart than `reach`.
std::optional<Separation> separation(const PlacedConvex& a, const PlacedConvex& b, float reach);

// The share of `motion` after which `a` meets `b`. Empty unless it would go on to sink deeper than `allowed`.
std::optional<float> timeOfImpact(const PlacedConvex& a, Vec3 motion, const PlacedConvex& b, float allowed);

}  // namespace tercet::detail::bullet
