// A world with things to drop and to drop them on.
#pragma once

#include <tercet/tercet.h>

#include <cmath>
#include <vector>

#include "support/near.h"

namespace tercet::test {

inline constexpr float kGravity = 9.81f;

class Listener : public WorldObject {
 public:
  std::vector<Contact> begun, ended;
  int entered = 0, left = 0;

  void onContactBegin(const Contact& contact) override { begun.push_back(contact); }
  void onContactEnd(const Contact& contact) override { ended.push_back(contact); }
  void onTriggerEnter(Ref<WorldObject>) override { ++entered; }
  void onTriggerExit(Ref<WorldObject>) override { ++left; }
};

// Level ground of many cells, as a height field or as a triangle mesh.
inline Shape flatField(int cells = 40, float size = 40) {
  const auto side = static_cast<std::size_t>(cells) + 1;
  return Shape::heightField({cells + 1, cells + 1, std::vector<float>(side * side), Vec2(size)});
}
inline Shape trianglesOf(const MeshData& mesh) { return Shape::triangleMesh(mesh.positions, mesh.indices); }

inline std::vector<Vec3> boxCorners(Vec3 size) {
  std::vector<Vec3> corners(8);
  for (int i = 0; i < 8; ++i) corners[i] = size * (Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5f);
  return corners;
}
inline Shape boxOfTriangles(Vec3 size) {
  const std::uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                   2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
  return Shape::triangleMesh(boxCorners(size), indices);
}

struct Yard {
  explicit Yard(double tickRate = 60) : Yard(Settings{.tickRate = tickRate, .backend = Backend::Null}) {}
  explicit Yard(const Settings& settings) : engine(Engine::create(settings).value()) {}

  template <class T = WorldObject>
  Ref<T> fixture(const Shape& shape, Vec3 at, Quat rotation = kNoRotation) {
    const Ref<T> object = world.spawn<T>();
    object->setPose(at, rotation);
    object->setShape(shape);
    return object;
  }

  template <class T = WorldObject>
  Ref<T> body(const Shape& shape, Vec3 at, float mass = 1, Quat rotation = kNoRotation) {
    const Ref<T> object = fixture<T>(shape, at, rotation);
    object->setMass(mass);
    return object;
  }

  // Its top is at 0.
  Ref<WorldObject> floor() { return fixture(Shape::box({200, 1, 200}), {0, -0.5f, 0}); }

  // Its top goes through the origin, and rises along +X.
  Ref<WorldObject> slope(float degrees) {
    return fixture(Shape::box({60, 1, 60}).centeredAt({0, -0.5f, 0}), Vec3(0), axisAngle(-kForward, radians(degrees)));
  }

  void run(float seconds) { engine.tick(static_cast<int>(std::lround(seconds / world.tickSeconds()))); }
  void weightless() { world.physics().setGravity(Vec3(0)); }

  static void setSurface(Ref<WorldObject> object, float friction, float bounce = 0) {
    Collider collider = object->collider();
    collider.friction = friction;
    collider.bounce = bounce;
    object->setCollider(collider);
  }

  Engine engine;
  World& world = engine.world();
};

class YardTest : public testing::Test, protected Yard {};

// For what must hold at any tick rate.
class YardRateTest : public testing::TestWithParam<int>, protected Yard {
 protected:
  YardRateTest() : Yard(GetParam()) {}
};

}  // namespace tercet::test
