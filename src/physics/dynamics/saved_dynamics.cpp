// Bodies, neighbours and contacts keep their places and their order in a saved game, since the solver's answer
// depends on both.
#include <algorithm>

#include "core/archive.h"
#include "core/slots.h"
#include "physics/dynamics/joint_table.h"
#include "physics/dynamics/mass.h"

namespace tercet::detail {

void transfer(Archive& archive, RigidPose& pose) { archive(pose.position, pose.rotation); }

namespace bullet {
namespace {

// How many places a slab has, and which are free, in the order that they will be used.
struct SlabLayout {
  std::uint32_t size = 0;
  std::vector<std::uint32_t> free{};
  std::vector<bool> used{};

  template <class T>
  static SlabLayout write(Archive& archive, Slab<T>& slab) {
    SlabLayout layout{slab.size()};
    while (slab.liveCount() < slab.size()) layout.free.push_back(slab.add());
    layout.transferAndFree(archive, slab);
    return layout;
  }

  template <class T>
  static SlabLayout read(Archive& archive, Slab<T>& slab) {
    SlabLayout layout;
    layout.transferAndFree(archive, slab);
    return layout;
  }

  template <class T>
  void transferAndFree(Archive& archive, Slab<T>& slab) {
    archive(size, free);
    if (archive.reading() && !archive.require(size <= free.size() + archive.rest().size())) size = 0;
    while (slab.size() < size) slab.add();
    used.assign(size, true);
    for (std::size_t i = free.size(); i-- > 0 && archive.require(free[i] < size && used[free[i]]);) {
      used[free[i]] = false;
      slab.remove(free[i]);
    }
  }
};

void transferBody(Archive& archive, RigidBody& body) {
  Body& settings = body.settings;
  archive(body.id, body.parts, body.joints, settings.mass, settings.gravityScale, settings.linearDamping,
          settings.angularDamping, settings.upright, settings.canSleep);
  archive(body.pose, body.velocity, body.angularVelocity, body.acceleration, body.force, body.torque, body.awake,
          body.restingFor, body.restingAt, body.carried, body.gain, body.held, body.travel, body.borne);
}

void transferShape(Archive& archive, BodyShape& shape, bool& current, bool& filed) {
  Transform& placed = shape.placed.pose;
  archive(shape.id, shape.body, current, filed, shape.pairs, placed.position, placed.rotation, placed.scale, shape.pose,
          shape.region, shape.offset, shape.to);
}

void transferPair(Archive& archive, ShapePair& pair) {
  archive(pair.shapes, pair.places, pair.friction, pair.bounce, pair.settledAt, pair.touching);
  archive.list(pair.points, [&](ContactPoint& point) {
    archive(point.localA, point.localB, point.localNormal, point.onA, point.onB, point.normal, point.distance,
            point.obstacleVelocity, point.approach, point.parting, point.impulse, point.load, point.friction);
  });
}

void transferJoint(Archive& archive, JointSettings& settings, std::array<JointEnd, 2>& ends) {
  archive(settings.hinge, settings.collide, settings.breakImpulse, settings.limited, settings.lowest, settings.highest,
          settings.motorSpeed, settings.motorTorque);
  for (JointEnd& end : ends) archive(end.id, end.body, end.frame);
}

}  // namespace

void ContactGraph::save(Archive& archive) {
  archive(awake, released, removed_);
  const SlabLayout bodyLayout = SlabLayout::write(archive, bodies);
  const SlabLayout shapeLayout = SlabLayout::write(archive, shapes);
  const SlabLayout pairLayout = SlabLayout::write(archive, pairs);
  for (std::uint32_t place = 0; place < shapes.size(); ++place) {
    if (!shapeLayout.used[place]) continue;
    bool current = isCurrent(shapes[place]), filed = shapes[place].leaf != nullptr;
    transferShape(archive, shapes[place], current, filed);
  }
  for (std::uint32_t place = 0; place < pairs.size(); ++place) {
    if (pairLayout.used[place]) transferPair(archive, pairs[place]);
  }
  for (std::uint32_t place = 0; place < bodies.size(); ++place) {
    if (!bodyLayout.used[place]) continue;
    transferBody(archive, bodies[place]);
    archive(bodies[place].centerOfMass);
  }
}

bool ContactGraph::restore(Archive& archive, const Dynamics::Surroundings& now) {
  archive(awake, released, removed_);
  const SlabLayout bodyLayout = SlabLayout::read(archive, bodies);
  const SlabLayout shapeLayout = SlabLayout::read(archive, shapes);
  const SlabLayout pairLayout = SlabLayout::read(archive, pairs);
  for (std::uint32_t place = 0; place < shapes.size() && archive.sound(); ++place) {
    if (shapeLayout.used[place]) restoreShape(archive, place, now);
  }
  for (std::uint32_t place = 0; place < pairs.size() && archive.sound(); ++place) {
    if (pairLayout.used[place]) transferPair(archive, pairs[place]);
  }
  std::vector<bool> present = bodyLayout.used;
  for (const std::uint32_t place : removed_) {
    if (archive.require(place < present.size() && present[place])) present[place] = false;
  }
  std::vector<Vec3> centers(bodies.size());
  for (std::uint32_t place = 0; place < bodies.size() && archive.sound(); ++place) {
    if (!bodyLayout.used[place]) continue;
    RigidBody& body = bodies[place];
    transferBody(archive, body);
    archive(centers[place]);
    if (!archive.require(present[place] ? body.id < kMaxSlots && placeOf(body.id) == kNone : !body.awake)) break;
    if (present[place]) bodyPlaces_.edit(body.id) = place;
  }
  const auto isHere = [this](std::uint32_t id) { return placeOf(id) != kNone; };
  if (!archive.sound() || std::ranges::count(present, true) != std::ssize(now.bodies) ||
      !std::ranges::all_of(now.bodies, isHere) || !linksAgree())
    return false;

  for (std::uint32_t place = 0; place < bodies.size(); ++place) {
    if (!present[place]) continue;
    RigidBody& body = bodies[place];
    body.solid = std::make_unique<btRigidBody>(1.0f, nullptr, nullptr);
    // A body with a part that has changed is weighed again before it is next used.
    if (std::ranges::all_of(body.parts, [this](std::uint32_t part) { return isCurrent(shapes[part]); }))
      weigh(body, shapes);
    body.centerOfMass = centers[place];
  }
  return true;
}

// One whose collider has changed since is left with no shape. That is never looked at, as the change is told first.
void ContactGraph::restoreShape(Archive& archive, std::uint32_t place, const Dynamics::Surroundings& now) {
  BodyShape& shape = shapes[place];
  bool current = false, filed = false;
  transferShape(archive, shape, current, filed);
  if (!archive.require(shape.id < kMaxSlots && shapePlaces_[shape.id] == kNone &&
                       (current ? colliders_.has(shape.id) : now.changeIsDue(shape.id))))
    return;
  shapePlaces_.edit(shape.id) = place;
  if (filed) fileRegion(place);
  if (!current) return;
  shape.placed.shape = colliders_.placed(shape.id).shape;
  shape.traits = colliders_.traits(shape.id);
  shape.surface = shape.body == kNone && shape.placed.isSurface();
  if (!shape.surface) shape.convex = Convex::of(shape.placed, hulls_);
}

bool ContactGraph::linksAgree() const {
  const auto isBody = [this](std::uint32_t place) {
    return place < bodies.size() && bodies[place].id != kNone && placeOf(bodies[place].id) == place;
  };
  bool agree = std::ranges::all_of(awake, [this](std::uint32_t place) { return place < bodies.size(); });
  for (std::uint32_t place = 0; place < bodies.size(); ++place) {
    for (const std::uint32_t part : bodies[place].parts) agree &= part < shapes.size() && shapes[part].body == place;
  }
  for (std::uint32_t place = 0; place < shapes.size(); ++place) {
    const BodyShape& shape = shapes[place];
    agree &= shape.body == kNone ? !shape.leaf : isBody(shape.body);
    for (std::uint32_t at = 0; at < shape.pairs.size(); ++at) {
      const ShapePair* pair = shape.pairs[at] < pairs.size() ? &pairs[shape.pairs[at]] : nullptr;
      const std::size_t end = pair && pair->shapes[0] == place ? 0 : 1;
      agree &= pair && pair->shapes[end] == place && pair->places[end] == at;
    }
  }
  for (std::uint32_t place = 0; place < pairs.size(); ++place) {
    const ShapePair& pair = pairs[place];
    for (std::size_t end = 0; end < 2 && pair.shapes != std::array{kNone, kNone}; ++end) {
      const BodyShape* shape = pair.shapes[end] < shapes.size() ? &shapes[pair.shapes[end]] : nullptr;
      agree &= shape && (end == 1 || shape->body != kNone) && pair.places[end] < shape->pairs.size() &&
               shape->pairs[pair.places[end]] == place;
    }
  }
  return agree;
}

void JointTable::save(Archive& archive) {
  std::vector<std::uint32_t> ids;
  for (std::uint32_t id = 0; id < joints_.size(); ++id) {
    if (joints_[id].constraint) ids.push_back(id);
  }
  archive(ids);
  for (const std::uint32_t id : ids) transferJoint(archive, joints_[id].settings, joints_[id].ends);
}

// Making a joint wakes its bodies and adds to their lists, so those are put back afterwards.
bool JointTable::restore(Archive& archive, const Dynamics::Surroundings& now) {
  struct Kept {
    std::vector<std::uint32_t> joints;
    bool awake;
    float restingFor;
  };
  std::vector<Kept> kept;
  const std::vector<std::uint32_t> awake = graph_.awake;
  for (std::uint32_t place = 0; place < graph_.bodies.size(); ++place) {
    RigidBody& body = graph_.bodies[place];
    kept.push_back({std::exchange(body.joints, {}), body.awake, body.restingFor});
  }

  std::vector<std::uint32_t> ids;
  archive(ids);
  for (const std::uint32_t id : ids) {
    JointSettings settings;
    std::array<JointEnd, 2> ends;
    transferJoint(archive, settings, ends);
    const auto missing = [this](const JointEnd& end) { return end.body && graph_.placeOf(end.id) == kNone; };
    if (!archive.require((ends[0].body || ends[1].body) && std::ranges::none_of(ends, missing))) return false;
    set(now.jointId(id), settings, ends, 0);
  }

  graph_.awake = awake;
  for (std::uint32_t place = 0; place < kept.size(); ++place) {
    RigidBody& body = graph_.bodies[place];
    for (std::uint32_t& id : kept[place].joints) id = now.jointId(id);
    if (!std::ranges::is_permutation(kept[place].joints, body.joints)) return false;
    body.joints = std::move(kept[place].joints);
    body.awake = kept[place].awake;
    body.restingFor = kept[place].restingFor;
  }
  return archive.sound();
}

}  // namespace bullet
}  // namespace tercet::detail
