#include "physics/dynamics/contact_graph.h"

#include <algorithm>

#include "physics/dynamics/contact_finder.h"
#include "physics/dynamics/conversions.h"
#include "physics/dynamics/mass.h"

namespace tercet::detail::bullet {
namespace {

// A part's region is this much larger than it need be, so that most steps ask nothing of the trees.
constexpr float kRegionSlack = 0.1f;  // metres
constexpr float kStepsAhead = 3;

btDbvtVolume volumeOf(const Aabb& box) { return btDbvtVolume::FromMM(toBullet(box.min), toBullet(box.max)); }

bool sameTraits(const Colliders::Traits& a, const Colliders::Traits& b) {
  return a.layers == b.layers && a.mask == b.mask && a.friction == b.friction && a.bounce == b.bounce;
}

}  // namespace

void ContactGraph::setBody(std::uint32_t id, const Body& settings, std::span<const std::uint32_t> parts,
                           const RigidPose& pose) {
  if (bodyPlaces_[id] == kNone) {
    bodyPlaces_.edit(id) =
        bodies.add({.id = id, .pose = pose, .solid = std::make_unique<btRigidBody>(1.0f, nullptr, nullptr)});
  }
  const std::uint32_t place = bodyPlaces_[id];
  RigidBody& body = bodies[place];
  if (!setParts(place, parts, pose) && settings == body.settings) return;
  body.settings = settings;
  const RigidPose origin = body.origin();
  weigh(body, shapes);
  body.pose.position = origin * body.centerOfMass;
  placeParts(body);
  wake(place);
}

// Returns whether they differ from those it had. Those that have only moved keep their contacts.
bool ContactGraph::setParts(std::uint32_t body, std::span<const std::uint32_t> parts, const RigidPose& pose) {
  bool changed = false;
  near_.clear();
  for (const std::uint32_t collider : parts) {
    const PlacedShape& placed = colliders_.placed(collider);
    std::uint32_t place = shapePlaces_[collider];
    const bool same = place != kNone && shapes[place].body == body && shapes[place].placed.shape == placed.shape &&
                      shapes[place].placed.pose.scale == placed.pose.scale &&
                      sameTraits(shapes[place].traits, colliders_.traits(collider));
    if (!same) {
      if (place != kNone) removeShape(place);
      place = addShape(collider, body);
    }
    BodyShape& part = shapes[place];
    const RigidPose offset = pose.toLocal({placed.pose.position, placed.pose.rotation}) * RigidPose{part.convex.center};
    if (!same || !offset.within(part.offset, pose.noise(), 1e-5f)) {
      part.offset = offset;
      changed = true;
    }
    near_.push_back(place);
  }

  std::ranges::sort(near_);
  const std::vector<std::uint32_t>& old = bodies[body].parts;
  for (std::size_t i = old.size(); i-- > 0;) {
    if (std::ranges::binary_search(near_, old[i])) continue;
    released.push_back(shapes[old[i]].id);
    removeShape(old[i]);
    changed = true;
  }
  bodies[body].parts = near_;
  return changed;
}

void ContactGraph::removeBody(std::uint32_t id) {
  const std::uint32_t place = bodyPlaces_[id];
  setParts(place, {}, {});
  bodyPlaces_.reset(id);
  bodies[place].awake = false;
  removed_.push_back(place);
}

void ContactGraph::placeParts(const RigidBody& body) {
  for (const std::uint32_t place : body.parts) {
    BodyShape& part = shapes[place];
    part.pose = body.pose * RigidPose{part.offset.position - body.centerOfMass, part.offset.rotation};
  }
}

void ContactGraph::wake(std::uint32_t body) {
  bodies[body].restingFor = 0;
  if (!std::exchange(bodies[body].awake, true)) awake.push_back(body);
}

void ContactGraph::forgetSleepers() {
  std::erase_if(awake, [&](std::uint32_t body) { return !bodies[body].awake; });
  for (const std::uint32_t body : removed_) bodies.remove(body);
  removed_.clear();
}

std::uint32_t ContactGraph::admitObstacle(std::uint32_t collider, const Aabb& before) {
  std::uint32_t place = shapePlaces_[collider];
  if (place != kNone && shapes[place].body != kNone) return kNone;
  if (!colliders_.has(collider) || colliders_.traits(collider).trigger || colliders_.bounds(collider).empty()) {
    forgetObstacle(collider);
    return kNone;
  }
  Aabb way = colliders_.bounds(collider);
  way.add(before);
  findParts(way);
  for (const std::uint32_t part : near_) {
    if (!shapes[part].traits.meets(colliders_.traits(collider))) continue;
    if (place == kNone) place = addShape(collider, kNone);
    addPair(part, place);
  }
  if (place == kNone) return kNone;
  placeObstacle(shapes[place]);
  shapes[place].region = way;
  return place;
}

void ContactGraph::forgetObstacle(std::uint32_t collider) {
  const std::uint32_t place = shapePlaces_[collider];
  if (place != kNone && shapes[place].body == kNone) removeShape(place);
}

void ContactGraph::cover(std::uint32_t part, const Aabb& bounds, Vec3 heading) {
  if (shapes[part].leaf && shapes[part].region.contains(bounds)) return;
  const Aabb region = shapes[part].region =
      swept(padded(bounds, kRegionSlack), heading * std::min(kStepsAhead, 2 / (glm::length(heading) + 1e-6f)));
  fileRegion(part);

  findParts(region);
  for (const std::uint32_t other : near_) {
    if (shapes[other].body != shapes[part].body && shapes[other].traits.meets(shapes[part].traits))
      addPair(part, other);
  }

  near_.clear();
  colliders_.near(region, near_);
  std::ranges::sort(near_);
  for (const std::uint32_t collider : near_) {
    const std::uint32_t known = shapePlaces_[collider];
    if (known != kNone && shapes[known].body != kNone) continue;
    const Colliders::Traits& traits = colliders_.traits(collider);
    if (!traits.trigger && traits.meets(shapes[part].traits))
      addPair(part, known != kNone ? known : addShape(collider, kNone));
  }
}

void ContactGraph::fileRegion(std::uint32_t part) {
  btDbvtVolume volume = volumeOf(shapes[part].region);
  if (shapes[part].leaf) return regions_.update(shapes[part].leaf, volume);
  shapes[part].leaf = regions_.insert(volume, nullptr);
  shapes[part].leaf->dataAsInt = static_cast<int>(part);
}

bool ContactGraph::isCurrent(const BodyShape& shape) const {
  return colliders_.has(shape.id) && shape.placed.shape == colliders_.placed(shape.id).shape &&
         sameTraits(shape.traits, colliders_.traits(shape.id));
}

void ContactGraph::findParts(const Aabb& bounds) {
  struct Collect final : btDbvt::ICollide {
    std::vector<std::uint32_t>& found;
    explicit Collect(std::vector<std::uint32_t>& into) : found(into) {}
    void Process(const btDbvtNode* leaf) override { found.push_back(static_cast<std::uint32_t>(leaf->dataAsInt)); }
  } collect(near_);
  near_.clear();
  regions_.collideTVNoStackAlloc(regions_.m_root, volumeOf(bounds), stack_, collect);
  std::ranges::sort(near_);
}

std::uint32_t ContactGraph::addShape(std::uint32_t collider, std::uint32_t body) {
  BodyShape shape{collider, body, colliders_.placed(collider), colliders_.traits(collider)};
  shape.surface = body == kNone && shape.placed.isSurface();
  if (!shape.surface) shape.convex = Convex::of(shape.placed, hulls_);
  if (body == kNone) placeObstacle(shape);
  return shapePlaces_.edit(collider) = shapes.add(std::move(shape));
}

void ContactGraph::placeObstacle(BodyShape& shape) const {
  const Transform& pose = colliders_.placed(shape.id).pose;
  shape.to = {pose.position, pose.rotation};
  shape.pose = shape.to * RigidPose{shape.convex.center};
  shape.region = colliders_.bounds(shape.id);
}

void ContactGraph::removeShape(std::uint32_t place) {
  const std::uint32_t body = shapes[place].body;
  while (!shapes[place].pairs.empty()) removePair(shapes[place].pairs.back());
  if (body == kNone) return;  // it went with its last pair
  if (shapes[place].leaf) regions_.remove(shapes[place].leaf);
  std::erase(bodies[body].parts, place);
  wake(body);
  freeShape(place);
}

void ContactGraph::freeShape(std::uint32_t place) {
  shapePlaces_.reset(shapes[place].id);
  shapes.remove(place);
}

void ContactGraph::addPair(std::uint32_t part, std::uint32_t other) {
  // The face of the larger is the likelier to give the answer at once.
  if (shapes[other].body != kNone &&
      std::pair(shapes[other].convex.outerRadius, part) < std::pair(shapes[part].convex.outerRadius, other)) {
    std::swap(part, other);
  }
  BodyShape &a = shapes[part], &b = shapes[other];
  const std::array ends{part, other};
  const std::vector<std::uint32_t>& shorter = a.pairs.size() < b.pairs.size() ? a.pairs : b.pairs;
  if (std::ranges::any_of(shorter, [&](std::uint32_t pair) { return pairs[pair].shapes == ends; })) return;

  const std::uint32_t pair =
      pairs.add({.shapes = ends,
                 .places = {static_cast<std::uint32_t>(a.pairs.size()), static_cast<std::uint32_t>(b.pairs.size())},
                 .friction = std::sqrt(a.traits.friction) * std::sqrt(b.traits.friction),
                 .bounce = std::max(a.traits.bounce, b.traits.bounce)});
  a.pairs.push_back(pair);
  b.pairs.push_back(pair);
}

void ContactGraph::removePair(std::uint32_t pair) {
  for (std::size_t end = 0; end < 2; ++end) {
    const std::uint32_t place = pairs[pair].shapes[end], at = pairs[pair].places[end];
    BodyShape& shape = shapes[place];
    ShapePair& last = pairs[shape.pairs.back()];
    last.places[last.shapes[0] == place ? 0 : 1] = at;
    shape.pairs[at] = shape.pairs.back();
    shape.pairs.pop_back();
    if (shape.body == kNone) {
      if (shape.pairs.empty()) freeShape(place);
    } else if (!pairs[pair].points.empty()) {
      wake(shape.body);
    }
  }
  pairs.remove(pair);
}

}  // namespace tercet::detail::bullet
