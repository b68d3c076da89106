#include "core/archive.h"
#include "physics/dynamics/stepper.h"

namespace tercet::detail {
namespace bullet {
namespace {

class BulletDynamics final : public Dynamics {
 public:
  explicit BulletDynamics(Colliders& colliders) : graph_(colliders) {}

  void setBody(std::uint32_t id, const Body& body, std::span<const std::uint32_t> parts,
               const RigidPose& pose) override {
    graph_.setBody(id, body, parts, pose);
  }

  void removeBody(std::uint32_t id) override {
    while (!bodyOf(id).joints.empty()) joints_.remove(bodyOf(id).joints.back());
    graph_.removeBody(id);
  }

  void setState(std::uint32_t id, const BodyState& state, Vec3 acceleration) override {
    RigidBody& body = bodyOf(id);
    body.pose = state.pose * RigidPose{body.centerOfMass};
    body.velocity = finiteOrZero(state.velocity);
    body.angularVelocity = finiteOrZero(state.angularVelocity);
    body.acceleration = finiteOrZero(acceleration);
    graph_.placeParts(body);
    wake(id);
  }

  void addForce(std::uint32_t id, Vec3 force, Vec3 torque) override {
    bodyOf(id).force += finiteOrZero(force);
    bodyOf(id).torque += finiteOrZero(torque);
    wake(id);
  }

  void wake(std::uint32_t id) override { graph_.wake(graph_.placeOf(id)); }
  void noteCarried(std::uint32_t id) override { bodyOf(id).carried = nextStep_; }

  BodyState state(std::uint32_t id) const override {
    const RigidBody& body = bodyOf(id);
    return {body.origin(), body.velocity, body.angularVelocity};
  }
  Vec3 centerOfMass(std::uint32_t id) const override { return bodyOf(id).pose.position; }
  Mat3 inverseInertia(std::uint32_t id) const override { return bodyOf(id).inverseInertia(); }
  bool asleep(std::uint32_t id) const override { return !bodyOf(id).awake; }

  void noteMoved(std::uint32_t collider, const RigidPose& from, const Aabb& bounds) override {
    if (bounds.empty() || !from.usable()) return noteChanged(collider);
    const std::uint32_t obstacle = graph_.admitObstacle(collider, bounds);
    if (obstacle == kNone) return;
    graph_.shapes[obstacle].moving = true;
    graph_.shapes[obstacle].from = from;
    obstacles_.push_back(obstacle);
  }

  void noteChanged(std::uint32_t collider) override {
    graph_.forgetObstacle(collider);
    graph_.released.push_back(collider);
  }

  void setJoint(std::uint32_t id, const JointSettings& settings, const std::array<JointEnd, 2>& ends,
                bool jumped) override {
    joints_.set(id, settings, ends, jumped ? 0 : nextStep_);
  }
  void removeJoint(std::uint32_t id) override { joints_.remove(id); }

  void step(float seconds, Vec3 gravity) override {
    const Interval whole{nextStep_++, 0, 1, seconds};
    for (const std::uint32_t collider : graph_.released) {
      if (const std::uint32_t obstacle = graph_.admitObstacle(collider, {}); obstacle != kNone)
        obstacles_.push_back(obstacle);
    }
    graph_.released.clear();
    for (const std::uint32_t obstacle : obstacles_) stepper_.disturb(obstacle, whole);
    stepper_.advance(whole, gravity);
    for (const std::uint32_t obstacle : obstacles_) graph_.shapes[obstacle].moving = false;
    obstacles_.clear();
  }

  std::span<const std::uint32_t> steppedBodies() const override { return stepper_.bodies; }
  std::span<const std::uint32_t> steppedColliders() const override { return stepper_.colliders; }
  std::span<const std::uint32_t> brokenJoints() const override { return stepper_.brokenJoints; }
  std::span<const Touch> touches() const override { return stepper_.touches; }

  void save(Archive& archive) override {
    archive(nextStep_);
    graph_.save(archive);
    joints_.save(archive);
  }

  bool restore(Archive& archive, const Surroundings& now) override {
    archive(nextStep_);
    return graph_.restore(archive, now) && joints_.restore(archive, now);
  }

 private:
  RigidBody& bodyOf(std::uint32_t id) { return graph_.bodies[graph_.placeOf(id)]; }
  const RigidBody& bodyOf(std::uint32_t id) const { return graph_.bodies[graph_.placeOf(id)]; }

  ContactGraph graph_;
  JointTable joints_{graph_};
  Stepper stepper_{graph_, joints_};
  std::uint64_t nextStep_ = 1;
  std::vector<std::uint32_t> obstacles_;  // those that are new in the next step, or move in it
};

}  // namespace
}  // namespace bullet

std::unique_ptr<Dynamics> Dynamics::create(Colliders& colliders) {
  return std::make_unique<bullet::BulletDynamics>(colliders);
}

}  // namespace tercet::detail
