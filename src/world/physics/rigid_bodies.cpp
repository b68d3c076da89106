#include "world/physics/rigid_bodies.h"

#include <fmt/core.h>

#include <algorithm>

#include "world/physics/parent_frame.h"
#include "world/world_state.h"

namespace tercet {
namespace detail {
namespace {

void checkBody(const Body& body, const Spatial& object) {
  const auto require = [&](bool holds, const char* rule, float value) {
    if (!holds) fail(fmt::format("the body of {} is not valid: its {}, not {}", object.path(), rule, value));
  };
  require(body.mass >= 0 && std::isfinite(body.mass), "mass must be finite and at least 0", body.mass);
  require(std::isfinite(body.gravityScale), "gravityScale must be finite", body.gravityScale);
  require(body.linearDamping >= 0 && body.linearDamping <= 1, "linearDamping must be from 0 to 1", body.linearDamping);
  require(body.angularDamping >= 0 && body.angularDamping <= 1, "angularDamping must be from 0 to 1",
          body.angularDamping);
}

}  // namespace

RigidBodies::RigidBodies(WorldState& state) : state_(state), watch_(state.graph), joints_(state.graph, *this, watch_) {}

std::size_t RigidBodies::step() {
  state_.colliders.current();
  ++steps_;
  moved_.clear();
  joints_.takeHold();
  if (!dynamics_) return 0;

  const std::size_t read = readChanges();
  dynamics_->step(state_.tickSeconds, gravity_);
  writePoses();
  joints_.finishStep(*dynamics_);
  return std::max(read, moved_.size());
}

std::uint32_t RigidBodies::bodyOf(std::uint32_t collider) const {
  if (massCount_ == 0) return kNone;
  return massive(collider) ? collider : bodyAbove(collider);
}

std::uint32_t RigidBodies::bodyAbove(std::uint32_t slot) const {
  const Hierarchy& hierarchy = state_.graph.hierarchy;
  for (int depth = 0; depth < Hierarchy::kShallowDepth; ++depth) {
    slot = hierarchy.parent(slot);
    if (slot == kNone || massive(slot)) return slot;
  }
  if (std::exchange(deepVersion_, hierarchy.version()) != hierarchy.version()) deepBodies_.forget();
  return deepBodies_.of(hierarchy, slot, kNone,
                        [this](std::uint32_t above, std::uint32_t at) { return massive(at) ? at : above; });
}

void RigidBodies::sortParentsFirst(std::vector<std::uint32_t>& slots) const {
  const auto nested =
      std::partition(slots.begin(), slots.end(), [&](std::uint32_t slot) { return bodyAbove(slot) == kNone; });
  std::ranges::sort(nested, slots.end(), {}, [&](std::uint32_t slot) {
    std::size_t depth = 0;
    for (std::uint32_t at = slot; at != kNone; at = bodyAbove(at)) ++depth;
    return std::pair(depth, slot);
  });
}

std::span<const std::uint32_t> RigidBodies::steppedColliders() const {
  return dynamics_ ? dynamics_->steppedColliders() : std::span<const std::uint32_t>();
}

void RigidBodies::appendTouches(FunctionRef<bool(std::uint32_t)> wanted, std::vector<Touch>& touches) const {
  if (!dynamics_) return;
  for (const Touch& touch : dynamics_->touches()) {
    if (wanted(touch.a) || wanted(touch.b)) touches.push_back(touch);
  }
}

void RigidBodies::release(std::span<const std::uint32_t> slots) {
  for (const std::uint32_t slot : slots) {
    state_.bodies.letGo(slot);
    watch_.release(slot);
    joints_.noteGone(slot);
    if (places_[slot] == kNone) continue;
    if (massive(slot)) --massCount_;
    withdraw(entryOf(slot));
    entries_.remove(places_[slot]);
    places_.reset(slot);
  }
  noticeTreeChanges();  // before the scene forgets them
}

void RigidBodies::setBody(std::uint32_t slot, const Body& body) {
  checkBody(body, *state_.graph.object(slot));
  if (body == this->body(slot)) return;
  if (places_[slot] == kNone) places_.edit(slot) = entries_.add({.slot = slot});
  const bool had = massive(slot);
  entryOf(slot).body = body;
  list(slot);
  if (massive(slot) == had) return;

  deepBodies_.forget();
  if (had) {
    --massCount_;
    withdraw(entryOf(slot));
    state_.bodies.letGo(slot);
  } else {
    ++massCount_;
    if (!dynamics_) dynamics_ = Dynamics::create(state_.colliders.current());
    state_.bodies.hold(slot);
  }
  if (const std::uint32_t above = bodyAbove(slot); above != kNone) list(above);  // it gains or loses parts
}

BodyType RigidBodies::typeOf(std::uint32_t slot) {
  if (massive(slot)) return BodyType::Dynamic;
  state_.colliders.current();
  if (state_.colliders.movedLately(slot)) return BodyType::Kinematic;
  for (; slot != kNone; slot = state_.graph.hierarchy.parent(slot)) {
    if (state_.bodies.motion(slot) != Motion{}) return BodyType::Kinematic;
  }
  return BodyType::Static;
}

void RigidBodies::addForce(std::uint32_t slot, Vec3 force, std::optional<Vec3> point, Vec3 torque) {
  if ((force == Vec3(0) && torque == Vec3(0)) || !read(slot)) return;
  dynamics_->addForce(slot, force, point ? glm::cross(*point - dynamics_->centerOfMass(slot), force) : torque);
}

void RigidBodies::addImpulse(std::uint32_t slot, Vec3 impulse, std::optional<Vec3> point) {
  if (impulse == Vec3(0) || !read(slot)) return;
  Entry& entry = entryOf(slot);
  BodyState state = dynamics_->state(slot);
  state.pose = entry.world;
  state.velocity += finiteOrZero(impulse / entry.body.mass);
  if (point) {
    const Vec3 arm = *point - dynamics_->centerOfMass(slot);
    state.angularVelocity += finiteOrZero(dynamics_->inverseInertia(slot) * glm::cross(arm, impulse));
  }
  const ParentFrame frame(state_.graph, slot);
  dynamics_->setState(slot, state, frame.toWorld(entry.motion.acceleration));
  writeMotion(entry, frame, state);
}

bool RigidBodies::asleep(std::uint32_t slot) { return read(slot) && dynamics_->asleep(slot); }

void RigidBodies::wake(std::uint32_t slot) {
  if (simulated(slot)) dynamics_->wake(slot);
}

void RigidBodies::setGravity(Vec3 gravity) {
  if (gravity != finiteOrZero(gravity)) {
    fail(fmt::format("gravity must be finite, not ({}, {}, {})", gravity.x, gravity.y, gravity.z));
  }
  if (std::exchange(gravity_, gravity) == gravity) return;
  // By slot, since their places differ after a load.
  std::vector<std::uint32_t> slots;
  for (std::uint32_t place = 0; place < entries_.size(); ++place) {
    if (entries_[place].simulated) slots.push_back(entries_[place].slot);
  }
  std::ranges::sort(slots);
  for (const std::uint32_t slot : slots) dynamics_->wake(slot);
}

}  // namespace detail

Vec3 Physics::gravity() const { return bodies_.gravity(); }
void Physics::setGravity(Vec3 gravity) { bodies_.setGravity(gravity); }

}  // namespace tercet
