#include "physics/dynamics/stepper.h"

#include <algorithm>

#include "physics/dynamics/conversions.h"
#include "physics/dynamics/free_motion.h"

namespace tercet::detail::bullet {
namespace {

constexpr float kLongestSubstep = 1.0f / 59;  // seconds

// Slower than this, nothing bounces. Metres a second.
constexpr float kImpactSpeed = 0.5f;

// Shapes begin to touch at the one distance and part at the other, so that a tremble is no event. Metres.
constexpr float kTouchDistance = 0.002f;
constexpr float kPartDistance = 0.01f;

// A body may sleep once no point of it has strayed further for so long. That forgives a tremble, as speed would not.
constexpr float kRestDistance = 0.01f;  // metres
constexpr float kRestSeconds = 0.5f;

// Nor does it sleep while it is faster. With nothing to stop it, a body drifts on although it is slow. Metres a second.
constexpr float kTrembleSpeed = 0.2f;
constexpr float kDriftSpeed = 1e-4f;

// Returns whether it has rested long enough.
bool rest(RigidBody& body, bool alone, float seconds) {
  const float speed = glm::length(body.velocity) + glm::length(body.angularVelocity) * body.outerRadius;
  const float leeway = std::min(kRestDistance, body.outerRadius / 10);
  if (body.restingFor == 0) body.restingAt = body.pose;
  const bool still = body.settings.canSleep && speed < (alone ? kDriftSpeed : kTrembleSpeed) &&
                     body.pose.within(body.restingAt, leeway, leeway / body.outerRadius);
  body.restingFor = still ? body.restingFor + seconds : 0;
  return body.restingFor >= kRestSeconds;
}

}  // namespace

void Stepper::disturb(std::uint32_t obstacle, const Interval& step) {
  for (const std::uint32_t place : graph_.shapes[obstacle].pairs) {
    ShapePair& pair = graph_.pairs[place];
    const BodyShape& part = graph_.shapes[pair.shapes[0]];
    if (pair.points.empty() && !graph_.bodies[part.body].awake &&
        !joints_.forbidsContact(part, graph_.shapes[obstacle])) {
      narrowPhase_.update(pair, step, true);
    }
    if (!pair.points.empty()) graph_.wake(part.body);
  }
}

void Stepper::advance(const Interval& step, Vec3 gravity) {
  bodies.clear();
  colliders.clear();
  brokenJoints.clear();
  touches.clear();
  graph_.forgetSleepers();
  if (graph_.awake.empty()) return;

  const int count = static_cast<int>(std::ceil(step.seconds / kLongestSubstep));
  const auto share = [&](int substeps) { return static_cast<float>(substeps) / static_cast<float>(count); };
  for (int i = 0; i < count; ++i) substep({step.step, share(i), share(i + 1), step.seconds * share(1)}, gravity);
  for (const Island& island : islands_.all()) finish(island, step);
  for (const std::uint32_t joint : brokenJoints) joints_.remove(joint);
  graph_.forgetSleepers();
}

void Stepper::substep(const Interval& interval, Vec3 gravity) {
  contacts_.clear();
  listRound_ = ++round_;
  findContacts(0, interval, true);
  for (const std::uint32_t body : graph_.awake) accelerate(graph_.bodies[body], gravity, interval.seconds);
  for (const Island& island : islands_.find(graph_, contacts_, joints_)) hold(island, interval);

  sweepFastBodies(interval);
  for (const std::uint32_t body : graph_.awake) {
    integrate(graph_.bodies[body], interval.seconds);
    graph_.placeParts(graph_.bodies[body]);
  }

  // Obstacles are taken to go on as they have.
  const Interval after{interval.step, interval.end, 2 * interval.end - interval.begin, interval.seconds};
  if (!stopped_.empty()) findImpacts(after);
  for (const Island& island : islands_.all()) rebound(island, after);
}

// Whatever an awake body has a contact or joint with wakes, and joins the end of the list. So a whole island does.
void Stepper::findContacts(std::size_t firstAwake, const Interval& interval, bool lookAhead) {
  for (std::size_t i = firstAwake; i < graph_.awake.size(); ++i) {
    const std::uint32_t body = graph_.awake[i];
    cover(body, interval.seconds);
    examineAll(body, interval, lookAhead);
    for (const std::uint32_t joint : graph_.bodies[body].joints) {
      for (const std::uint32_t end : joints_[joint].bodies) {
        if (end != kNone && !graph_.bodies[end].awake) graph_.wake(end);
      }
    }
  }
}

void Stepper::cover(std::uint32_t body, float seconds) {
  const RigidBody& whole = graph_.bodies[body];
  const Vec3 motion = whole.velocity * seconds;
  for (const std::uint32_t place : whole.parts) {
    const BodyShape& part = graph_.shapes[place];
    const float reach = kReach + NarrowPhase::spinReach(whole, part, seconds);
    graph_.cover(place, swept(padded(PlacedConvex(part.convex, part.pose).bounds(), reach), motion), motion);
  }
}

void Stepper::examineAll(std::uint32_t body, const Interval& interval, bool lookAhead) {
  for (const std::uint32_t part : graph_.bodies[body].parts) {
    const std::vector<std::uint32_t>& pairs = graph_.shapes[part].pairs;
    for (std::size_t i = pairs.size(); i-- > 0;) examine(pairs[i], interval, lookAhead);
  }
}

void Stepper::examine(std::uint32_t place, const Interval& interval, bool lookAhead) {
  ShapePair& pair = graph_.pairs[place];
  if (std::exchange(pair.examined, round_) == round_) return;
  const BodyShape &a = graph_.shapes[pair.shapes[0]], &b = graph_.shapes[pair.shapes[1]];
  const bool reported = pair.touched == interval.step || pair.listed == listRound_;
  if (!reported && !a.region.overlaps(b.region)) return graph_.removePair(place);

  const bool had = !pair.points.empty();
  if (joints_.forbidsContact(a, b)) {
    pair.points.clear();
    pair.settledAt.reset();
  } else {
    narrowPhase_.update(pair, interval, lookAhead);
  }
  pair.touching &= !pair.points.empty();
  if (!had && pair.points.empty()) return;
  for (const std::uint32_t body : {a.body, b.body}) {
    if (body != kNone && !graph_.bodies[body].awake) graph_.wake(body);
  }
  if (pair.points.empty()) return;
  if (std::exchange(pair.listed, listRound_) != listRound_) contacts_.push_back(place);
  noteApproach(pair, lookAhead ? interval.seconds : 0);
}

float Stepper::partingSpeed(const ShapePair& pair, const ContactPoint& point) const {
  const std::uint32_t a = graph_.shapes[pair.shapes[0]].body, b = graph_.shapes[pair.shapes[1]].body;
  const Vec3 other = b == kNone ? point.obstacleVelocity : graph_.bodies[b].velocityAt(point.onB);
  return glm::dot(graph_.bodies[a].velocityAt(point.onA) - other, point.normal);
}

// With `seconds`, it counts the speed that a body gains as it falls across the gap, or each bounce would lose that.
void Stepper::noteApproach(ShapePair& pair, float seconds) {
  const std::uint32_t a = graph_.shapes[pair.shapes[0]].body, b = graph_.shapes[pair.shapes[1]].body;
  const auto gainOf = [&](std::uint32_t body) {
    return body == kNone || graph_.bodies[body].held ? Vec3(0) : graph_.bodies[body].gain;
  };
  for (ContactPoint& point : pair.points) {
    point.parting = 0;
    point.approach = -partingSpeed(pair, point);
    if (point.approach < kImpactSpeed || seconds == 0) continue;
    const float pull = -glm::dot(gainOf(a) - gainOf(b), point.normal) / seconds;
    point.approach =
        std::sqrt(std::max(point.approach * point.approach + 2 * pull * std::max(point.distance, 0.0f), 0.0f));
  }
}

// Afterwards, the points are where the velocities will bring them.
void Stepper::hold(const Island& island, const Interval& interval) {
  if (island.pairs.empty() && island.joints.empty()) return;
  solver_.solve(island, interval, IslandSolver::Pass::Hold);
  for (const std::uint32_t place : island.pairs) {
    ShapePair& pair = graph_.pairs[place];
    for (ContactPoint& point : pair.points) point.distance += partingSpeed(pair, point) * interval.seconds;
    noteTouch(pair, interval.step);

    const std::uint32_t a = graph_.shapes[pair.shapes[0]].body, b = graph_.shapes[pair.shapes[1]].body;
    for (ContactPoint& point : pair.points) {
      point.onA += graph_.bodies[a].velocity * interval.seconds;
      if (b != kNone) point.onB += graph_.bodies[b].velocity * interval.seconds;
      if (point.impulse == 0) continue;
      graph_.bodies[a].held = true;
      if (b != kNone) graph_.bodies[b].held = true;
      if (point.approach < kImpactSpeed) continue;
      point.load = 0;  // a blow is no guess at the next substep's load
      point.friction = Vec3(0);
    }
  }
}

// A fast body goes only as far as the first thing in its way. If that is an obstacle that moves, it goes along.
void Stepper::sweepFastBodies(const Interval& interval) {
  stopped_.clear();
  const auto fast = [&](std::uint32_t body) { return graph_.bodies[body].fast(interval.seconds); };
  for (const std::uint32_t body : graph_.awake) {
    graph_.bodies[body].travel = 1;
    if (fast(body)) cover(body, interval.seconds);
  }
  for (const std::uint32_t place : graph_.awake) {
    if (!fast(place)) continue;
    RigidBody& body = graph_.bodies[place];
    for (const std::uint32_t part : body.parts) {
      for (const std::uint32_t neighbour : graph_.shapes[part].pairs) {
        const ShapePair& pair = graph_.pairs[neighbour];
        const BodyShape &a = graph_.shapes[pair.shapes[0]], &b = graph_.shapes[pair.shapes[1]];
        const auto impact = joints_.forbidsContact(a, b) ? std::nullopt : narrowPhase_.sweep(pair, interval);
        if (!impact || impact->time >= body.travel) continue;
        body.travel = impact->time;
        body.borne = impact->obstacleMotion;
      }
    }
    if (body.travel < 1) stopped_.push_back(place);
  }
}

void Stepper::findImpacts(const Interval& interval) {
  ++round_;
  const std::size_t firstWoken = graph_.awake.size();
  for (const std::uint32_t body : stopped_) examineAll(body, interval, false);
  findContacts(firstWoken, interval, false);
  islands_.find(graph_, contacts_, joints_);
}

// hold() has let bodies come up to each other and no further. Here they lose the rest of their speed, or bounce.
void Stepper::rebound(const Island& island, const Interval& interval) {
  bool hit = false;
  for (const std::uint32_t place : island.pairs) {
    ShapePair& pair = graph_.pairs[place];
    const bool swept = pair.examined != listRound_;
    if (!swept && std::ranges::none_of(pair.points, [](const ContactPoint& point) { return point.impulse > 0; }))
      continue;
    for (ContactPoint& point : pair.points) {
      if (point.approach < kImpactSpeed || point.distance > kTouchDistance) continue;
      point.parting = pair.bounce * point.approach;
      point.distance = 0;
      hit |= partingSpeed(pair, point) < point.parting - 0.01f;
    }
  }
  if (hit) solver_.solve(island, interval, IslandSolver::Pass::Rebound);
  for (const std::uint32_t place : island.pairs) {
    if (hit || graph_.pairs[place].examined != listRound_) noteTouch(graph_.pairs[place], interval.step);
  }
}

void Stepper::noteTouch(ShapePair& pair, std::uint64_t step) {
  if (pair.points.empty()) return;
  float impulse = 0, nearest = kPartDistance;
  for (const ContactPoint& point : pair.points) {
    impulse += point.impulse;
    // What is about to hit begins to touch when it does, so that the contact has the blow's impulse.
    if (pair.touching || point.approach < kImpactSpeed) nearest = std::min(nearest, point.distance);
  }
  pair.touching = impulse > 0 || nearest < (pair.touching ? kPartDistance : kTouchDistance);
  if (!pair.touching) return;

  const ContactPoint& foremost = *std::ranges::max_element(
      pair.points, {}, [](const ContactPoint& point) { return std::pair(point.impulse, -point.distance); });
  Vec3 middle = foremost.onB;
  for (const ContactPoint& point : pair.points) {
    if (point.impulse > 0 && point.normal == foremost.normal)
      middle += (point.onB - foremost.onB) * (point.impulse / impulse);
  }
  if (std::exchange(pair.touched, step) != step) {
    pair.touch = touches.size();
    touches.push_back({graph_.shapes[pair.shapes[0]].id, graph_.shapes[pair.shapes[1]].id, middle, foremost.normal, 0});
  }
  Touch& touch = touches[pair.touch];
  if (impulse > touch.impulse) touch = {touch.a, touch.b, middle, foremost.normal, touch.impulse};
  touch.impulse += impulse;
}

// Reports an island's bodies, and puts it to sleep if they have all come to rest.
void Stepper::finish(const Island& island, const Interval& step) {
  const bool alone = island.pairs.empty() && island.joints.empty();
  bool resting = true;
  for (const std::uint32_t place : island.bodies) {
    RigidBody& body = graph_.bodies[place];
    bodies.push_back(body.id);
    for (const std::uint32_t part : body.parts) colliders.push_back(graph_.shapes[part].id);
    body.force = body.torque = Vec3(0);
    resting &= rest(body, alone, step.seconds);
  }
  for (const std::uint32_t id : island.joints) {
    const JointRecord& joint = joints_[id];
    if (!joint.constraint->isEnabled()) brokenJoints.push_back(id);

    // A motor may be meant to turn more slowly than anything else that is awake.
    const auto spinOf = [&](std::uint32_t body) {
      return body == kNone ? Vec3(0) : graph_.bodies[body].angularVelocity;
    };
    const bool driven = joint.settings.motorTorque > 0 && joint.settings.motorSpeed != 0;
    resting &= !driven || glm::distance(spinOf(joint.bodies[0]), spinOf(joint.bodies[1])) <
                              std::abs(joint.settings.motorSpeed) / 10;
  }
  if (!resting) return;
  for (const std::uint32_t place : island.bodies) {
    RigidBody& body = graph_.bodies[place];
    body.awake = false;
    body.velocity = body.angularVelocity = Vec3(0);
  }
}

}  // namespace tercet::detail::bullet
