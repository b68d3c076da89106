#include <algorithm>

#include "physics/shape_tests.h"
#include "world/world_state.h"

namespace tercet {

using detail::Colliders;
using detail::ColliderSync;
using detail::kNone;
using detail::PlacedShape;
using detail::ShapeHit;

namespace {

// The colliders as one query sees them.
class Search {
 public:
  Search(ColliderSync& sync, const QueryFilter& filter)
      : colliders(sync.current()),
        graph_(sync.graph()),
        filter_(filter),
        ignored_(filter.ignore ? detail::SceneGraph::slotOf(*filter.ignore) : kNone) {}

  Colliders& colliders;

  bool accepts(std::uint32_t slot, const Colliders::Traits& traits) const {
    return (traits.layers & filter_.mask) != 0 && (filter_.triggers || !traits.trigger) &&
           (ignored_ == kNone || !graph_.hierarchy.isAtOrBelow(slot, ignored_)) &&
           (!filter_.accept || filter_.accept(*object(slot)));
  }
  bool accepts(std::uint32_t slot) const { return accepts(slot, colliders.traits(slot)); }

  void prefetch(std::uint32_t slot) const { detail::prefetch(&graph_.entry(slot)); }

  // Neither reads the object, which would be another wait for memory.
  Ref<WorldObject> object(std::uint32_t slot) const {
    return Ref<WorldObject>(graph_.handle(slot, graph_.entry(slot).generation));
  }
  Hit hit(std::uint32_t slot, const ShapeHit& at) const { return {object(slot), at.point, at.normal, at.distance}; }

  // The nearest hit that `test` gives among the colliders that `traverse` visits; of equals, that of the lowest slot.
  template <class Traverse, class Test>
  std::optional<Hit> closest(float maxDistance, const Traverse& traverse, const Test& test) const {
    std::uint32_t found = kNone;
    ShapeHit best{.distance = maxDistance};
    const auto visit = [&](const detail::BoxTree::Item& item) {
      const Colliders::Found met = colliders.found(item);
      const std::uint32_t slot = met.id;
      prefetch(slot);
      if (!accepts(slot, met.traits)) return best.distance;
      const std::optional<ShapeHit> at = test(met, best.distance);
      if (at && (at->distance < best.distance || slot < found)) {
        best = *at;
        found = slot;
      }
      return best.distance;
    };
    if (maxDistance >= 0) traverse(visit);

    // Field by field: one that is put together first and then copied stalls the processor until the Ref has been read.
    std::optional<Hit> result;
    if (found == kNone) return result;
    Hit& made = result.emplace();
    made.point = best.point;
    made.normal = best.normal;
    made.distance = best.distance;
    made.object = object(found);
    return result;
  }

  // The accepted colliders whose bounds touch the shape's, by slot.
  std::vector<std::uint32_t> near(const PlacedShape& placed) const {
    std::vector<std::uint32_t> slots;
    colliders.near(detail::withTouchingMargin(placed.bounds()), slots);
    std::erase_if(slots, [&](std::uint32_t slot) { return !accepts(slot); });
    std::ranges::sort(slots);
    return slots;
  }

 private:
  const detail::SceneGraph& graph_;
  const QueryFilter& filter_;
  std::uint32_t ignored_;
};

bool isFinite(Vec3 v) { return std::isfinite(v.x + v.y + v.z); }

// With a direction of length 1, if it has any.
std::optional<Ray> mended(const Ray& ray) {
  const float squared = glm::dot(ray.direction, ray.direction);
  if (!(squared > 0) || !isFinite(ray.origin + squared)) return std::nullopt;
  return std::abs(squared - 1) < 1e-6f ? ray : Ray{ray.origin, ray.direction / std::sqrt(squared)};
}

std::optional<ShapeHit> rayMeets(const Ray& ray, float maxDistance, const Colliders::Found& target) {
  return target.fillsBounds ? detail::rayHit(ray, maxDistance, target.bounds) : rayHit(ray, maxDistance, target.placed);
}

PlacedShape placedAt(const Shape& shape, Transform pose) {
  pose.rotation = glm::normalize(pose.rotation);
  return {shape, pose};
}

}  // namespace

std::optional<Hit> Collision::raycast(const Ray& ray, float maxDistance, const QueryFilter& filter) {
  const std::optional<Ray> unit = mended(ray);
  if (!unit) return std::nullopt;
  const Search search(colliders_, filter);
  return search.closest(
      maxDistance, [&](const auto& visit) { search.colliders.cast(*unit, Vec3(0), maxDistance, visit); },
      [&](const Colliders::Found& target, float within) { return rayMeets(*unit, within, target); });
}

std::vector<Hit> Collision::raycastAll(const Ray& ray, float maxDistance, const QueryFilter& filter) {
  const std::optional<Ray> unit = mended(ray);
  if (!unit || !(maxDistance >= 0)) return {};
  const Search search(colliders_, filter);
  std::vector<Hit> hits;
  search.colliders.cast(*unit, Vec3(0), maxDistance, [&](const detail::BoxTree::Item& item) {
    const Colliders::Found met = search.colliders.found(item);
    if (!search.accepts(met.id, met.traits)) return maxDistance;
    if (const std::optional<ShapeHit> at = rayMeets(*unit, maxDistance, met)) hits.push_back(search.hit(met.id, *at));
    return maxDistance;
  });
  std::ranges::sort(hits, {},
                    [](const Hit& hit) { return std::pair(hit.distance, detail::SceneGraph::slotOf(*hit.object)); });
  return hits;
}

std::optional<Hit> Collision::sweep(const Shape& shape, const Transform& from, Vec3 motion, const QueryFilter& filter) {
  const PlacedShape moving = placedAt(shape, from);
  const Aabb box = detail::withTouchingMargin(moving.bounds());
  const std::optional<Ray> path = mended({box.center(), motion});
  if (box.empty() || !path) return std::nullopt;
  const Search search(colliders_, filter);
  const float length = glm::length(motion);
  return search.closest(
      length, [&](const auto& visit) { search.colliders.cast(*path, box.size() * 0.5f, length, visit); },
      [&](const Colliders::Found& target, float within) {
        return sweepHit(moving, path->direction, within, target.placed);
      });
}

std::vector<Ref<WorldObject>> Collision::overlap(const Shape& shape, const Transform& at, const QueryFilter& filter) {
  const PlacedShape placed = placedAt(shape, at);
  const Search search(colliders_, filter);
  std::vector<Ref<WorldObject>> objects;
  for (const std::uint32_t slot : search.near(placed)) {
    if (shapesTouch(placed, search.colliders.placed(slot))) objects.push_back(search.object(slot));
  }
  return objects;
}

std::vector<Hit> Collision::penetrations(const Shape& shape, const Transform& at, const QueryFilter& filter) {
  const PlacedShape placed = placedAt(shape, at);
  const Search search(colliders_, filter);
  std::vector<Hit> hits;
  for (const std::uint32_t slot : search.near(placed)) {
    if (const std::optional<ShapeHit> deepest = deepestHit(placed, search.colliders.placed(slot)))
      hits.push_back(search.hit(slot, {deepest->point, deepest->normal, std::max(deepest->distance, 0.0f)}));
  }
  return hits;
}

std::optional<Hit> Collision::nearest(Vec3 point, float maxDistance, const QueryFilter& filter) {
  if (!isFinite(point)) return std::nullopt;
  const Search search(colliders_, filter);
  return search.closest(
      maxDistance, [&](const auto& visit) { search.colliders.nearest(point, maxDistance, visit); },
      [&](const Colliders::Found& target, float within) { return nearestHit(point, within, target.placed); });
}

std::vector<ObjectPair> Collision::pairs(const QueryFilter& filter) {
  const Search search(colliders_, filter);
  const std::span<const detail::BoxPair> found = search.colliders.pairs(
      colliders_.jobs(),
      [&](std::uint32_t slot, const Colliders::Traits& traits) { return search.accepts(slot, traits); });
  std::vector<ObjectPair> objects(found.size());
  constexpr std::size_t kPairsForEachTask = 8192, kAhead = 16;
  colliders_.jobs().forTasks((found.size() + kPairsForEachTask - 1) / kPairsForEachTask, [&](std::size_t task) {
    for (std::size_t i = task * kPairsForEachTask; i < std::min(found.size(), (task + 1) * kPairsForEachTask); ++i) {
      if (i + kAhead < found.size()) {
        search.prefetch(found[i + kAhead].first.id);
        search.prefetch(found[i + kAhead].second.id);
      }
      objects[i].first = search.object(found[i].first.id);
      objects[i].second = search.object(found[i].second.id);
    }
  });
  return objects;
}

Collider WorldObject::collider() const { return detail::WorldState::of(world()).colliders.collider(slot_); }

void WorldObject::setCollider(const Collider& collider) {
  detail::WorldState::of(world()).colliders.setCollider(slot_, collider);
}

void WorldObject::setShape(const Shape& shape) {
  Collider changed = collider();
  changed.shape = shape;
  setCollider(changed);
}

}  // namespace tercet
