// No call here draws in two of its arguments, since compilers evaluate those in different orders.
#pragma once

#include <tercet/core/random.h>
#include <tercet/physics/shape.h>

#include <vector>

namespace tercet::test {

inline Vec3 randomDirection(Random& random) { return glm::normalize(random.between(Vec3(-1), Vec3(1))); }

// Often square to the axes, where faces and edges are parallel; sometimes stretched or mirrored.
inline Transform randomPose(Random& random, float reach) {
  Transform pose{random.between(Vec3(-reach), Vec3(reach))};
  if (random.chance(0.7f)) {
    const float angle = random.between(0, 6);
    pose.rotation = axisAngle(randomDirection(random), angle);
  }
  if (random.chance(0.4f)) {
    const Vec3 mirror(random.chance(0.3f) ? -1 : 1, 1, 1);
    pose.scale = random.between(Vec3(0.5f), Vec3(1.6f)) * mirror;
  }
  return pose;
}

inline HeightField randomField(Random& random) {
  HeightField field{2 + static_cast<int>(random.below(5)), 2 + static_cast<int>(random.below(5)), {}, {4, 3}};
  for (int i = 0; i < field.columns * field.rows; ++i) field.heights.push_back(random.between(-0.5f, 0.5f));
  return field;
}

// The first four kinds are convex.
inline Shape randomShape(Random& random, std::uint32_t kinds = 6) {
  std::vector<Vec3> points(12);
  for (Vec3& point : points) point = random.between(Vec3(-1), Vec3(1));
  Shape shape;
  switch (random.below(kinds)) {
    case 0: shape = Shape::box(random.between(Vec3(0.1f), Vec3(2))); break;
    case 1: shape = Shape::sphere(random.between(0.1f, 1)); break;
    case 2: {
      const float height = random.between(0.5f, 3);
      shape = Shape::capsule(random.between(0.1f, 0.6f), height);
      break;
    }
    case 3: shape = Shape::convexHull(points); break;
    case 4: shape = Shape::triangleMesh(points, {{0, 1, 2, 2, 1, 3, 4, 5, 6, 7, 8, 9, 9, 10, 11}}); break;
    default: shape = Shape::heightField(randomField(random));
  }
  return random.chance(0.3f) ? shape.centeredAt(random.between(Vec3(-0.5f), Vec3(0.5f))) : shape;
}

}  // namespace tercet::test
