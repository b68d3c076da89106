#include "physics/dynamics/narrow_phase.h"

#include <algorithm>

#include "physics/dynamics/conversions.h"

namespace tercet::detail::bullet {
namespace {

// Shapes that have moved less than this against each other keep their points, which makes a pile cheap and steady.
constexpr float kSettledDistance = 0.001f;  // metres
constexpr float kSettledAngle = 0.005f;     // radians

}  // namespace

Vec3 NarrowPhase::Other::motionAt(Vec3 point, float seconds) const {
  if (body) return body->velocityAt(point) * seconds;
  if (begin == end) return Vec3(0);
  const Vec3 local = begin.toLocal(point);
  return end.position - begin.position + (end.rotation * local - begin.rotation * local);
}

const PlacedShape& NarrowPhase::Other::surface() {
  shape.placed.pose.position = begin.position;
  shape.placed.pose.rotation = begin.rotation;
  return shape.placed;
}

NarrowPhase::Other NarrowPhase::otherOf(const ShapePair& pair, const Interval& interval) {
  BodyShape& b = graph_.shapes[pair.shapes[1]];
  if (b.body != kNone) return {b, &graph_.bodies[b.body], b.pose, b.pose};
  if (graph_.bodies[graph_.shapes[pair.shapes[0]].body].carried == interval.step) return {b, nullptr, b.pose, b.pose};
  return {b, nullptr, b.poseAt(interval.begin), b.poseAt(interval.end)};
}

float NarrowPhase::spinReach(const RigidBody& body, const BodyShape& part, float seconds) {
  const float arm = glm::distance(part.offset.position, body.centerOfMass) + part.convex.leverage();
  return std::min(glm::length(body.angularVelocity) * seconds, 1.0f) * arm;
}

Outlook NarrowPhase::outlookOf(const ShapePair& pair, const Other& other, float seconds) const {
  const BodyShape& a = graph_.shapes[pair.shapes[0]];
  const RigidBody& body = graph_.bodies[a.body];
  Vec3 motion = body.velocityAt(a.pose.position) * seconds;
  float spin = spinReach(body, a, seconds);
  if (other.body) {
    motion -= other.motionAt(other.begin.position, seconds);
    spin += spinReach(*other.body, other.shape, seconds);
  } else if (other.shape.moving) {
    motion -= other.motionAt(a.pose.position, seconds);
    spin += glm::length(other.begin.turnTo(other.end)) * a.convex.outerRadius;
  }

  // What lies further along the way of a fast body is left to its sweep.
  float ahead = glm::length(motion);
  if (body.fast(seconds)) ahead = std::min(ahead, body.slowTravel());
  if (other.body && other.body->fast(seconds)) ahead = std::min(ahead, other.body->slowTravel());
  return {motion, kReach + ahead + spin};
}

void NarrowPhase::update(ShapePair& pair, const Interval& interval, bool lookAhead) {
  const BodyShape& a = graph_.shapes[pair.shapes[0]];
  Other b = otherOf(pair, interval);
  Outlook outlook = outlookOf(pair, b, interval.seconds);
  if (!lookAhead) outlook = {Vec3(0), kReach};

  const RigidPose relative = b.begin.toLocal(a.pose);
  const float leeway = std::min(kSettledDistance, a.convex.innerRadius / 20);
  const bool calm = outlook.reach < kReach + leeway;
  if (!calm || !pair.settledAt ||
      !relative.within(*pair.settledAt, leeway, kSettledAngle / std::max(a.convex.outerRadius, 1.0f))) {
    const PlacedConvex convex(a.convex, a.pose);
    replacePoints(pair,
                  b.shape.surface ? finder_.find(convex, b.surface(), outlook)
                                  : finder_.find(convex, {b.shape.convex, b.begin}, outlook),
                  a.pose, b.begin);
    pair.settledAt = calm ? std::optional(relative) : std::nullopt;
  }

  for (ContactPoint& point : pair.points) {
    point.onA = a.pose * point.localA;
    point.onB = b.begin * point.localB;
    point.normal = b.begin.rotation * point.localNormal;
    point.distance = glm::dot(point.onA - point.onB, point.normal);
    point.obstacleVelocity = b.body ? Vec3(0) : b.motionAt(point.onB, interval.seconds) / interval.seconds;
    point.impulse = 0;
  }
}

// Each new point takes over the load of the old one that was nearest, so that the solver starts near its answer.
void NarrowPhase::replacePoints(ShapePair& pair, std::span<const FoundContact> found, const RigidPose& a,
                                const RigidPose& b) {
  old_.assign(pair.points.begin(), pair.points.end());
  pair.points.clear();
  for (const FoundContact& contact : found) {
    if (!std::isfinite(contact.distance())) continue;
    pair.points.push_back(
        {a.toLocal(contact.onA), b.toLocal(contact.onB), glm::conjugate(b.rotation) * contact.normal});
  }
  if (pair.points.empty()) return;
  const float near = graph_.shapes[pair.shapes[0]].convex.innerRadius / 2;
  for (const ContactPoint& before : old_) {
    const auto apart = [&](const ContactPoint& point) {
      return std::min(squared(point.localA - before.localA), squared(point.localB - before.localB));
    };
    ContactPoint& heir = *std::ranges::min_element(pair.points, {}, apart);
    if (apart(heir) > near * near || glm::dot(heir.localNormal, before.localNormal) < 0.95f) continue;
    heir.load += before.load;
    heir.friction += before.friction;
  }
}

std::optional<NarrowPhase::Impact> NarrowPhase::sweep(const ShapePair& pair, const Interval& interval) {
  const BodyShape& a = graph_.shapes[pair.shapes[0]];
  Other b = otherOf(pair, interval);
  const RigidBody& body = graph_.bodies[a.body];
  const Vec3 motionOfA = body.velocity * interval.seconds;
  const Vec3 motionOfB = b.motionAt(b.body ? b.body->pose.position : a.pose.position, interval.seconds);

  // A slow body makes all of its motion whatever happens, so a fast one meets it where that ends.
  Vec3 start(0), motion = motionOfA - motionOfB;
  if (b.body && !b.body->fast(interval.seconds)) {
    start = -motionOfB;
    motion = motionOfA;
  } else if (b.body && !body.fast(interval.seconds)) {
    start = motionOfA;
    motion = -motionOfB;
  }

  // The sweep does not turn, so a body that tumbles over a contact seems to head into it. There, the contact holds the
  // outside, and the sweep only keeps the middle from going through.
  const float inner = a.convex.innerRadius;
  const Convex middle = Convex::ball(inner);
  const PlacedConvex convex = PlacedConvex(pair.points.empty() ? a.convex : middle, a.pose).moved(start);
  const float allowed =
      (b.body ? std::min(inner, b.shape.convex.innerRadius) : inner) * (pair.points.empty() ? 0.1f : 0.5f);
  const std::optional<float> time = b.shape.surface ? timeOfImpact(convex, motion, b.surface(), allowed)
                                                    : timeOfImpact(convex, motion, {b.shape.convex, b.begin}, allowed);
  if (!time) return {};
  return Impact{*time, b.body ? Vec3(0) : motionOfB};
}

}  // namespace tercet::detail::bullet
