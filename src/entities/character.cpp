#include <tercet/entities/character.h>

#include <fmt/core.h>
#include <tercet/reflect/class.h>

#include <algorithm>

#include "entities/saved_fields.h"
#include "entities/walker.h"
#include "world/world_state.h"

namespace tercet {
namespace {

// How quickly one that has been thrown along the ground comes to a stop. Metres a second squared.
constexpr float kGroundBraking = 20;

Vec3 flat(Vec3 vector) { return detail::finiteOrZero({vector.x, 0, vector.z}); }

Mat3 parentAxes(const Spatial& object) { return Mat3(object.parent()->worldMatrix()); }

// What a collider is a part of, if that has mass.
Ref<WorldObject> bodyHolding(Ref<Spatial> part) {
  for (; part; part = part->parent()) {
    if (const Ref<WorldObject> object = part.as<WorldObject>(); object && object->body().mass > 0) return object;
  }
  return {};
}

}  // namespace

// As built in, so that it gives way to a game's class of the same name.
template struct detail::Listed<Character, &Character::reflect, true>;

Character::Character() {
  setSize(0.35f, 1.8f);
  hold();
  world().everyTick([this](float seconds) { advance(seconds); }, {.owner = this, .late = true});
}

// Its velocity says how it has moved, so the engine must not move it by that again.
void Character::hold() { detail::WorldState::of(world()).bodies.hold(detail::SceneGraph::slotOf(*this)); }

float Character::radius() const { return collider().shape.size().x / 2; }
float Character::height() const { return collider().shape.size().y; }

void Character::setSize(float radius, float height) {
  if (!(radius > 0 && height > 0 && std::isfinite(radius + height))) {
    fail(fmt::format("the radius and height of {} must be finite and above 0, not {} and {}", path(), radius, height));
  }
  height = std::max(height, 2 * radius);
  setShape(Shape::capsule(radius, height).centeredAt({0, height / 2, 0}));
}

void Character::walk(Vec3 metresPerSecond) { walk_ = flat(metresPerSecond); }

void Character::advance(float seconds) {
  const bool jumps = std::exchange(jumping_, false);
  if (body().mass > 0) return;
  hold();
  const Vec3 start = worldPosition();
  if (!awake() || !std::isfinite(glm::dot(start, start))) return report(Vec3(0));

  const Collider own = collider();
  const auto meets = [&own](const WorldObject& other) { return (other.collider().mask & own.layers) != 0; };
  detail::Walker walker(world().collision(), {.mask = own.trigger ? 0 : own.mask, .ignore = this, .accept = meets},
                        {own.shape, std::max(stepHeight, 0.0f), steepestSlope}, start);
  const bool wasOnGround = onGround_;
  takeThrow();
  const Vec3 borne = ride(walker) / seconds;
  walker.leaveOverlaps();
  if (onGround_) walker.footing = {ground_, walker.feet + footOffset_, groundNormal_};
  if (onGround_ && jumps) fallSpeed_ = -jumpSpeed;
  if (fallSpeed_ < 0) walker.footing.reset();

  walker.walk((walk_ + momentum_) * seconds);
  if (onGround_ && !walker.footing) {  // it keeps the motion of what it has left
    momentum_ += flat(borne);
    fallSpeed_ -= std::max(borne.y, 0.0f);
  }
  const float landingSpeed = walker.footing ? 0 : fly(walker, seconds);
  push(walker, seconds);
  settle(walker, seconds);

  Vec3 moved = (walker.feet - start) / seconds;
  if (onGround_ && !wasOnGround) moved.y = 0;
  report(moved);
  if (onGround_ && !wasOnGround) onLanded.fire(landingSpeed, this);
}

// A velocity that is not the one it reported has been set by the game.
void Character::takeThrow() {
  const bool sameParent = std::exchange(parent_, parent()) == parent() || reported_ == Vec3(0);
  if (position() != placed_) onGround_ = false;
  if (velocity() == reported_ || !sameParent) return;
  const Vec3 thrown = detail::finiteOrZero(parentAxes(*this) * velocity());
  const float walking = walk_ == Vec3(0) ? 0 : std::clamp(glm::dot(thrown, walk_) / glm::dot(walk_, walk_), 0.0f, 1.0f);
  momentum_ = flat(thrown) - walk_ * walking;
  if (velocity().y == reported_.y) return;  // going up a slope is not being thrown up
  fallSpeed_ = -thrown.y;
  if (thrown.y > 0) onGround_ = false;
}

// Returns how far the ground has taken it.
Vec3 Character::ride(detail::Walker& walker) {
  if (!onGround_ || !ground_) return Vec3(0);
  const Mat4 now = ground_->worldMatrix();
  if (now == groundMatrix_ || glm::determinant(groundMatrix_) == 0) return Vec3(0);
  const Mat4 change = now * glm::inverse(groundMatrix_);
  const Vec3 motion = detail::finiteOrZero(Vec3(change * Vec4(stoodAt_, 1)) - walker.feet);
  walker.ride(ground_, motion);

  // Below a parent that moves with the ground, it has been turned already.
  const Vec3 ahead = Mat3(change) * parentForward_, was = parent()->forward();
  const float turn = std::atan2(glm::cross(was, ahead).y, glm::dot(flat(was), flat(ahead)));
  if (std::abs(turn) > 1e-6f) setWorldRotation(axisAngle(kUp, turn) * worldRotation());
  return motion;
}

// Returns the speed at which it is falling, or has landed.
float Character::fly(detail::Walker& walker, float seconds) {
  const Vec3 pull =
      detail::finiteOrZero(world().physics().gravity() * body().gravityScale + parentAxes(*this) * acceleration());
  const float gain = -pull.y * seconds, drop = (fallSpeed_ + gain / 2) * seconds;
  fallSpeed_ += gain;
  momentum_ += flat(pull) * seconds;
  if (drop >= 0) {
    walker.fall(drop);
  } else if (walker.rise(-drop)) {
    fallSpeed_ = std::max(fallSpeed_, 0.0f);
  }
  return fallSpeed_;
}

// It brings a body up to its own pace, as far as its strength goes.
void Character::push(const detail::Walker& walker, float seconds) {
  float strength = pushForce * seconds;
  for (const Hit& wall : walker.walls) {
    momentum_ -= wall.normal * std::min(glm::dot(momentum_, wall.normal), 0.0f);
    const Ref<WorldObject> pushed = bodyHolding(wall.object);
    if (!pushed) continue;
    const float lag = glm::dot(parentAxes(*pushed) * pushed->velocity() - walk_, wall.normal);
    const float impulse = std::min(lag * pushed->body().mass, strength);
    if (!(impulse > 0)) continue;
    pushed->addImpulse(wall.normal * -impulse);
    strength -= impulse;
  }
}

// Puts it where the walker has got to, and remembers the ground as it is now.
void Character::settle(const detail::Walker& walker, float seconds) {
  if (walker.feet != worldPosition()) setWorldPosition(walker.feet);
  if (angularVelocity() != Vec3(0)) rotate(angularVelocity(), glm::length(angularVelocity()) * seconds);
  placed_ = position();

  const detail::Footing footing = walker.footing.value_or(detail::Footing{});
  const bool landed = !std::exchange(onGround_, walker.footing.has_value());
  ground_ = footing.object;
  groundNormal_ = footing.normal;
  if (!onGround_) return;
  const float skid = glm::length(momentum_);
  momentum_ *= landed && fallSpeed_ > 1 ? 0 : std::max(1 - kGroundBraking * seconds / std::max(skid, 1e-6f), 0.0f);
  fallSpeed_ = 0;
  groundMatrix_ = ground_->worldMatrix();
  stoodAt_ = walker.feet;
  footOffset_ = footing.point - walker.feet;
  parentForward_ = parent()->forward();
}

void Character::report(Vec3 worldVelocity) {
  reported_ = detail::finiteOrZero(glm::inverse(parentAxes(*this)) * worldVelocity);
  setVelocity(reported_);
}

template <class Self, class Visit>
void Character::visitFields(Self& self, Visit& visit) {
  visit(self.momentum_, self.fallSpeed_, self.jumping_, self.parent_, self.placed_, self.reported_, self.onGround_,
        self.ground_, self.groundNormal_, self.stoodAt_, self.footOffset_, self.parentForward_);
  for (int i = 0; i < 16; ++i) visit(self.groundMatrix_[i / 4][i % 4]);
}

std::vector<Value> Character::saveValues() const {
  detail::FieldSaver save;
  visitFields(*this, save);
  return std::move(save.values);
}

void Character::loadValues(std::span<const Value> values) {
  detail::FieldLoader load{values};
  visitFields(*this, load);
}

void Character::reflect(Class<Character>& c) {
  const auto setRadius = [](Character& character, float radius) {
    character.setSize(radius, std::max(character.height(), radius));
  };
  const auto setHeight = [](Character& character, float height) {
    character.setSize(std::clamp(character.radius(), 0.005f, height / 2), height);
  };
  c.name("character")
      .help("An upright capsule that walks, climbs steps and rides platforms. Its origin is at its feet.")
      .property("radius", &Character::radius, setRadius,
                {.help = "Of its capsule, in metres.", .min = 0.005, .max = 1e6})
      .property("height", &Character::height, setHeight,
                {.help = "Of its capsule, in metres.", .min = 0.01, .max = 1e6})
      .property("stepHeight", &Character::stepHeight, {.help = "The highest ledge that it walks up.", .min = 0})
      .property("steepestSlope", &Character::steepestSlope,
                {.help = "It slides off what is steeper.", .min = 0, .angle = true})
      .property("jumpSpeed", &Character::jumpSpeed, {.help = "Metres a second, upwards.", .min = 0})
      .property("pushForce", &Character::pushForce,
                {.help = "Newtons, against the bodies that it walks into.", .min = 0})
      .property("walkVelocity", &Character::walkVelocity, &Character::walk,
                {.help = "The velocity that it tries to keep."})
      .property("onGround", &Character::onGround, {.help = "Whether it is standing."})
      .input("Walk", &Character::walk, {.help = "Sets the velocity that it tries to keep."})
      .input("Jump", &Character::jump, {.help = "It jumps, if it is standing."})
      .output("OnLanded", &Character::onLanded, {.help = "It has come down, at this many metres a second."});
}

}  // namespace tercet
