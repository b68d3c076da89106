#include "world/collision/touch_finder.h"

#include <tercet/world/world.h>

#include <algorithm>

#include "physics/shape_tests.h"
#include "world/physics/rigid_bodies.h"

namespace tercet::detail {
namespace {

// Rounding must not make something that slides along a floor leave it and land again. Metres.
constexpr float kContactMargin = 1e-3f;

// Physics keeps bodies this near in contact.
constexpr float kRestingMargin = 0.05f;

}  // namespace

void TouchFinder::listen(std::uint32_t slot) {
  listens_.edit(slot) = true;
  ++listenerCount_;
}

void TouchFinder::release(std::uint32_t slot) {
  if (!listens_[slot]) return;
  listens_.reset(slot);
  listeners_.remove(slot);
  --listenerCount_;
}

std::span<const TouchFinder::Found> TouchFinder::find(Touched touchedBefore) {
  for (const std::uint32_t slot : examined_) stepped_.reset(slot);
  examined_.clear();
  found_.clear();
  Colliders& colliders = sync_.current();
  updateWatchers();
  for (const std::uint32_t slot : bodies_.steppedColliders()) {
    if (!colliders.has(slot)) continue;
    colliders.makeMobile(slot);
    stepped_.edit(slot) = true;
    examined_.push_back(slot);
  }
  if (listenerCount_ == 0) return {};

  for (const ColliderSync::Change& change : sync_.changes()) {
    if (!stepped_[change.slot]) examined_.push_back(change.slot);
    if (change.kind == ColliderSync::Change::Replaced && colliders.has(change.slot) && travelOf(change.slot) != Vec3(0))
      colliders.makeMobile(change.slot);
  }
  for (const std::uint32_t slot : examined_) {
    if (colliders.has(slot)) examine(slot, touchedBefore);
  }
  solid_.clear();
  bodies_.appendTouches([&](std::uint32_t slot) { return listens(slot); }, solid_);
  for (const Touch& touch : solid_) {
    if (colliders.has(touch.a) && colliders.has(touch.b)) add({touch});
  }

  // A pair is found from both sides when both have moved.
  const auto pair = [](const Found& found) { return std::pair(found.a, found.b); };
  std::ranges::stable_sort(found_, {}, pair);
  const auto same = [&](const Found& a, const Found& b) { return pair(a) == pair(b); };
  found_.erase(std::unique(found_.begin(), found_.end(), same), found_.end());
  return found_;
}

void TouchFinder::updateWatchers() {
  const Colliders& colliders = sync_.current();
  if (listenerCount_ == 0 && triggers_.tree().size() == 0 && !sync_.anyReplaced()) return;
  for (const ColliderSync::Change& change : sync_.changes()) {
    const std::uint32_t slot = change.slot;
    if (change.kind >= ColliderSync::Change::Replaced) {
      triggers_.remove(slot);
      listeners_.remove(slot);
    }
    if (!colliders.has(slot)) continue;
    if (colliders.traits(slot).trigger) {
      triggers_.place(slot, colliders.bounds(slot));
    } else if (listens(slot)) {
      listeners_.place(slot, colliders.bounds(slot));
    }
  }
  triggers_.commit();
  listeners_.commit();
}

void TouchFinder::examine(std::uint32_t slot, Touched touchedBefore) {
  Colliders& colliders = sync_.current();
  const Colliders::Traits& traits = colliders.traits(slot);
  Aabb reach = withTouchingMargin(colliders.bounds(slot), kContactMargin);
  if (reach.empty()) return;
  const Vec3 travel = travelOf(slot);
  reach.add({reach.min - travel, reach.max - travel});

  near_.clear();
  if (!traits.trigger && bodies_.bodyOf(slot) != kNone) {
    triggers_.tree().overlap(reach, near_);
  } else if (!listens(slot)) {
    triggers_.tree().overlap(reach, near_);
    listeners_.tree().overlap(reach, near_);
  } else if (colliders.mobile(slot)) {
    colliders.near(reach, near_);
  } else {
    colliders.mobileNear(reach, near_);
  }
  for (const std::uint32_t other : near_) {
    const Colliders::Traits& its = colliders.traits(other);
    if (other != slot && (listens(slot) || listens(other)) && traits.meets(its) && !(traits.trigger && its.trigger) &&
        (colliders.mobile(slot) || colliders.mobile(other)) && colliders.bounds(other).overlaps(reach) &&
        !leftToPhysics(slot, other)) {
      test(slot, other, touchedBefore(slot, other));
    }
  }
}

void TouchFinder::test(std::uint32_t slot, std::uint32_t other, bool touchedBefore) {
  const Colliders& colliders = sync_.current();
  const PlacedShape &shape = colliders.placed(slot), &target = colliders.placed(other);
  Found found{{slot, other}, colliders.traits(slot).trigger || colliders.traits(other).trigger};
  const bool touching = shapesTouch(shape, target, found.trigger ? 0 : kContactMargin);

  // Where a new contact began, which may be on the near side of something that it has gone right through.
  std::optional<ShapeHit> where;
  const Vec3 travel = travelOf(slot), relative = travel - travelOf(other);
  if (const float length = glm::length(relative); !touchedBefore && length > 0) {
    PlacedShape start = shape;
    start.pose.position -= relative;
    if ((where = sweepHit(start, relative / length, length, target))) {
      found.when = where->distance / length;
      where->point -= (travel - relative) * (1 - found.when);
    }
  }
  if (!touching && !where) return;
  if (!where && !found.trigger) where = deepestHit(shape, target, 2 * kContactMargin);
  if (where) {
    found.point = where->point;
    found.normal = where->normal;
  }
  found.passed = !touching;
  add(found);
}

bool TouchFinder::parted(std::uint32_t a, std::uint32_t b, bool trigger) {
  const Colliders& colliders = sync_.current();
  if (!colliders.has(a) || !colliders.has(b) || trigger || !leftToPhysics(a, b) || stepped_[a] || stepped_[b])
    return true;
  return !colliders.traits(a).meets(colliders.traits(b)) || colliders.bounds(a).empty() ||
         colliders.bounds(b).empty() || !shapesTouch(colliders.placed(a), colliders.placed(b), kRestingMargin);
}

bool TouchFinder::leftToPhysics(std::uint32_t a, std::uint32_t b) {
  const Colliders& colliders = sync_.current();
  return !colliders.traits(a).trigger && !colliders.traits(b).trigger &&
         (bodies_.bodyOf(a) != kNone || bodies_.bodyOf(b) != kNone);
}

// How far it came in this tick, in a straight line. After a jump only its velocity has carried it.
Vec3 TouchFinder::travelOf(std::uint32_t slot) {
  const ColliderSync::Change* change = sync_.changeOf(slot);
  if (!change) return Vec3(0);
  Vec3 travel = sync_.current().placed(slot).pose.position - change->position;
  if (change->kind != ColliderSync::Change::Moved) {
    const SceneGraph& graph = sync_.graph();
    travel = static_cast<const WorldObject*>(graph.object(slot))->velocity() * graph.world.tickSeconds();
    if (travel != Vec3(0)) travel = Mat3(graph.worldMatrix(graph.hierarchy.parent(slot))) * travel;
  }
  return std::isfinite(glm::dot(travel, travel)) ? travel : Vec3(0);
}

void TouchFinder::add(Found found) {
  if (found.a > found.b) {
    std::swap(found.a, found.b);
    found.normal = -found.normal;
  }
  found_.push_back(found);
}

}  // namespace tercet::detail
