#pragma once

#include <tercet/core/math.h>

#include <array>
#include <limits>
#include <optional>

namespace tercet {

// An axis-aligned box. It starts empty, and its faces belong to it.
struct Aabb {
  Vec3 min{std::numeric_limits<float>::max()};
  Vec3 max{std::numeric_limits<float>::lowest()};

  static Aabb around(Vec3 center, Vec3 halfSize) { return {center - halfSize, center + halfSize}; }

  bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
  Vec3 center() const { return (min + max) * 0.5f; }
  Vec3 size() const { return max - min; }

  void add(Vec3 point) { add({point, point}); }
  void add(const Aabb& box) {
    min = glm::min(min, box.min);
    max = glm::max(max, box.max);
  }

  bool contains(const Aabb& box) const {
    return min.x <= box.min.x && min.y <= box.min.y && min.z <= box.min.z && box.max.x <= max.x && box.max.y <= max.y &&
           box.max.z <= max.z;
  }
  bool overlaps(const Aabb& box) const {
    return min.x <= box.max.x && min.y <= box.max.y && min.z <= box.max.z && box.min.x <= max.x && box.min.y <= max.y &&
           box.min.z <= max.z;
  }

  // The smallest axis-aligned box around this one after `matrix` has moved it.
  Aabb transformed(const Mat4& matrix) const;

  bool operator==(const Aabb&) const = default;
};

// The points p with dot(normal, p) + offset >= 0 are inside.
struct Plane {
  Vec3 normal = kUp;
  float offset = 0;
};

struct Ray {
  Vec3 origin{0};
  Vec3 direction = kForward;  // of length 1

  Vec3 at(float distance) const { return origin + direction * distance; }

  // How far along the ray it crosses `plane`, if it does.
  std::optional<float> distanceTo(const Plane& plane) const;
};

// What a camera sees: the inside of six planes.
struct Frustum {
  std::array<Plane, 6> planes;

  // From a projection times a view matrix whose clip depth runs over 0..1, in either direction.
  static Frustum fromMatrix(const Mat4& viewProjection);

  // False when `box` lies wholly outside one plane. This defines the answer of every Partition.
  bool touches(const Aabb& box) const;
  bool contains(const Aabb& box) const;
};

}  // namespace tercet
