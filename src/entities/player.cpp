#include <tercet/entities/player.h>
#include <tercet/world/world.h>

#include <algorithm>
#include <cmath>

namespace tercet {
namespace {

constexpr float kEyeShare = 0.92f;  // of the height
constexpr float kSteepestLook = 1.55f;
constexpr float kHurry = 1.75f;

// The dot is just past the near plane and inside the capsule, so nothing can come in front of it. Metres.
constexpr float kEyeNear = 0.05f, kSightDistance = 0.06f, kSightRadius = 0.00025f;

bool canBeUsed(const Spatial& object) {
  const ClassView& objectClass = classOf(object);
  const InputView* use = objectClass.input("Use");
  const PropertyView* usable = objectClass.property("usable");
  return use && use->type.kind == ValueKind::None && !(usable && usable->get(object) == Value(false));
}

}  // namespace

Player::Player() : eye_(world().spawn<Camera>("player_eye")), sight_(world().spawn<Geometry>("player_sight")) {
  attach(eye_, {0, height() * kEyeShare, 0});
  eye_->setPerspective(radians(70.0f), kEyeNear);
  eye_->attach(sight_, kForward * kSightDistance);
  sight_->setMesh(world().meshes().sphere(kSightRadius, 12));
  sight_->setEffect(world().effects().unlit());
  showSight(false);
}

void Player::onSpawn() {
  Character::onSpawn();
  if (eye_) world().setCamera(eye_);
}

// The world's camera outlives its parent, and would keep the dot.
void Player::onDestroy() {
  Character::onDestroy();
  if (sight_) sight_->destroy();
}

void Player::update(float seconds) {
  Character::update(seconds);
  look(seconds);
  steer();
  const Ref<Spatial> usable = usableInSight();
  showSight(static_cast<bool>(usable));
  if (!usable || !(world().input().pressed(Key::E) || world().input().pressed(Key::MouseLeft))) return;
  if (const Result<void> sent = world().send(usable, "Use", {}, {.caller = this, .activator = this}); !sent)
    warn(sent.error().message());
}

void Player::look(float seconds) {
  const Input& input = world().input();
  Vec2 turn = Vec2(input.axis(Key::Right, Key::Left), input.axis(Key::Down, Key::Up)) * (turnSpeed * seconds);
  if (world().window().captureMouse) turn -= input.mouseDelta() * radiansPerPixel;
  if (turn.x != 0) rotate(kUp, turn.x);
  if (!eye_ || eye_->parent().get() != this) return;
  eye_->setPosition({0, height() * kEyeShare, 0});
  if (turn.y == 0) return;
  const float pitch = std::asin(std::clamp((eye_->rotation() * kForward).y, -1.0f, 1.0f)) + turn.y;
  eye_->setRotation(axisAngle(kRight, std::clamp(pitch, -kSteepestLook, kSteepestLook)));
}

void Player::steer() {
  const Input& input = world().input();
  const Vec3 heading = forward() * input.axis(Key::S, Key::W) + right() * input.axis(Key::A, Key::D);
  const float hurry = input.down(Key::LeftShift) || input.down(Key::RightShift) ? kHurry : 1;
  walk(glm::dot(heading, heading) < 1e-6f ? Vec3(0) : glm::normalize(heading) * (speed * hurry));
  if (input.pressed(Key::Space)) jump();
}

Ref<Spatial> Player::usableInSight() const {
  if (!eye_) return {};
  const QueryFilter filter{.mask = collider().mask, .ignore = const_cast<Player*>(this)};
  const std::optional<Hit> hit = world().collision().raycast({eye_->worldPosition(), eye_->forward()}, reach, filter);
  Ref<Spatial> object = hit ? hit->object : nullptr;
  while (object && !canBeUsed(*object)) object = object->parent();
  return object;
}

void Player::showSight(bool overUsable) {
  if (!sight_) return;
  sight_->setScale(overUsable ? 2.5f : 1);
  sight_->setColor(overUsable ? Color{1, 0.8f, 0} : Color{});
}

void Player::reflect(Class<Player>& c) {
  c.name("player").help("A character that the keyboard and mouse drive, and that the world is seen through.");
  c.property("speed", &Player::speed, {.help = "Metres a second.", .min = 0});
  c.property("reach", &Player::reach, {.help = "How far from its eye it can use things, in metres.", .min = 0});
  c.property("mouseTurn", &Player::radiansPerPixel, {.help = "For each pixel that the mouse moves.", .angle = true});
  c.property("turnSpeed", &Player::turnSpeed, {.help = "In a second, by the arrow keys.", .angle = true});
}

}  // namespace tercet
