#pragma once

#include <tercet/world/world_object.h>

#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace tercet {

namespace detail {
class ColliderSync;
}

// Which colliders a query may find.
struct QueryFilter {
  CollisionLayers mask = 0xffffffff;  // those on one of these layers
  bool triggers = false;              // triggers too
  Ref<Spatial> ignore{};              // not this object, nor any below it

  // If given, only those that it accepts. It must not change the world, and may be asked about any nearby object.
  std::function<bool(const WorldObject&)> accept{};
};

// All in the world's space.
struct Hit {
  Ref<WorldObject> object{};
  Vec3 point{0};       // on the object's shape
  Vec3 normal{0};      // out of the object's shape there
  float distance = 0;  // along the ray or sweep, or from the point; for penetrations(), the depth
};

struct ObjectPair {
  Ref<WorldObject> first, second;
};

// Questions about colliders. Answers are exact against the shapes, and see every change made up to the call.
// Touching counts. Lists, and the choice between equals, are the same in every run.
class Collision {
 public:
  static constexpr float kAnyDistance = std::numeric_limits<float>::infinity();

  Collision(const Collision&) = delete;
  Collision& operator=(const Collision&) = delete;

  // A ray that starts inside a solid hits it at 0, with a normal that faces back along the ray.
  std::optional<Hit> raycast(const Ray& ray, float maxDistance = kAnyDistance, const QueryFilter& filter = {});

  // The first hit on each object, nearest first.
  std::vector<Hit> raycastAll(const Ray& ray, float maxDistance = kAnyDistance, const QueryFilter& filter = {});

  // The first thing that `shape` meets as it slides by `motion` without turning. What it touches at the start is a
  // hit at 0, unless the motion leads away from it or along it.
  std::optional<Hit> sweep(const Shape& shape, const Transform& from, Vec3 motion, const QueryFilter& filter = {});

  std::vector<Ref<WorldObject>> overlap(const Shape& shape, const Transform& at, const QueryFilter& filter = {});

  // For each object that it overlaps, the deepest place: moving `shape` by normal * distance frees it there.
  std::vector<Hit> penetrations(const Shape& shape, const Transform& at, const QueryFilter& filter = {});

  // A point inside a solid is at 0 from it, with a normal of zero.
  std::optional<Hit> nearest(Vec3 point, float maxDistance = kAnyDistance, const QueryFilter& filter = {});

  // Every two colliders that pass the filter, meet by their masks, and overlap. It visits every collider.
  std::vector<ObjectPair> pairs(const QueryFilter& filter = {});

 private:
  friend struct detail::WorldState;
  explicit Collision(detail::ColliderSync& colliders) : colliders_(colliders) {}

  detail::ColliderSync& colliders_;
};

}  // namespace tercet
