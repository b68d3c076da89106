#include "commander.h"

#include "match.h"

namespace frenzy {

void addControls(Actions& actions) {
  // In each list the keyboard comes first and the pad second, as the menu of controls expects.
  actions.addVector("drive", {kWasd, kLeftStick});
  actions.addAxis("aim", {{Key::Left, Key::Right}, kRightStickX, kMouseX}, {.mouseSpeed = 700});
  actions.addButton("fire", {Key::Space, Key::PadRightTrigger, Key::MouseLeft});
  actions.addButton("pause", {Key::Escape, Key::PadStart});

  PlayerActions second = actions.player(1);
  second.setDefaults("drive", {{Key::J, Key::L, Key::K, Key::I}, kLeftStick});
  second.setDefaults("aim", {{Key::U, Key::O}, kRightStickX});
  second.setDefaults("fire", {Key::Enter, Key::PadRightTrigger});
}

void Commander::join(int seat, int seats, bool computer) {
  seat_ = seat;
  computer_ = computer;

  const Ref<Camera> camera = seat == 0 ? world().camera() : world().spawn<Camera>("second_camera");
  if (seat > 0) world().addCamera(camera);
  const float width = 1 / static_cast<float>(seats);
  camera->setViewport({.position = {static_cast<float>(seat) * width, 0}, .size = {width, 1}});
  camera->setPerspective(radians(seats > 1 ? 72.0f : 55.0f), 0.3f, 500);

  const auto rig = world().spawn<ThirdPersonRig>("rig", this);
  rig->camera = camera;
  rig->offset = parent().as<Match>()->rules().frenzy ? Vec3(0, 12, 21) : Vec3(0, 7, 12.5f);
  rig->aim = {0, 0.4f * rig->offset.y, -7};
  rig->lag = 0.07f;
  rig->walls = kSolid;

  dashboard_ = world().spawn<Dashboard>("dashboard");
  dashboard_->showOn(camera);
  deploy();
}

void Commander::deploy() {
  const Ref<Match> match = parent().as<Match>();
  const Transform entry = match->entryPoint(seat_);
  tank_ = match->spawn(seat_ == 0 ? "first_player" : "second_player", entry).as<Tank>();
  tank_->shield = 3;
  tank_->engine = world().audio().loop("sounds/engine.ogg", tank_, {.volume = 0.45f, .nearDistance = 14});
  if (computer_) tank_->attach(match->spawn("ace", {}));
  world().connect(tank_, Ref(this), &Unit::onDestroyed, &Commander::loseTank);
  bearing_ = tank_->gunBearing();
  setPose(entry.position, entry.rotation);
}

void Commander::loseTank() {
  world().actions().player(seat_).rumble(1, 1, 0.6f);
  if (--lives_ == 0) return onBeaten.fire();
  world().after(3, this, "Deploy");
}

void Commander::credit(const Tank& victim) {
  score_ += victim.bounty;
  ++kills_;
}

void Commander::update(float seconds) {
  dashboard_->show(*this);
  if (!tank()) return;
  if (computer_) bearing_ += turnBetween(bearing_, tank_->gunBearing()) * 4 * seconds;
  Controls controls = readControls(seconds);
  controls.aimAt = aimPoint();
  if (!computer_) tank_->operate(controls, seconds);
  setPose(tank_->position(), axisAngle(kUp, bearing_));
  dashboard_->aim(controls.aimAt, locked_);

  if (std::exchange(lastHealth_, tank_->health()) > tank_->health()) {
    dashboard_->flash();
    world().actions().player(seat_).rumble(0.6f, 0.3f, 0.2f);
  }
}

Controls Commander::readControls(float seconds) {
  constexpr float kAimSpeed = 1.9f;  // radians a second
  if (computer_ || parent().as<Match>()->outcome() != Outcome::Open) return {};
  const PlayerActions player = world().actions().player(seat_);
  bearing_ = turnBetween(0, bearing_ - player.axis("aim") * kAimSpeed * seconds);
  const Vec2 drive = glm::clamp(player.vector("drive") * 1.42f, -1.0f, 1.0f);  // no slower while turning
  return {.throttle = drive.y, .steer = -drive.x, .fire = player.down("fire")};
}

// The player chooses only the bearing. The gun finds the range and height of whatever lies that way.
Vec3 Commander::aimPoint() {
  constexpr float kReach = 110, kUsualRange = 55;
  const Vec3 gun = tank_->gunPosition(), ahead = directionOf(bearing_);
  const std::optional<Hit> hit = world().collision().sweep(Shape::capsule(1.5f, 24), {gun + ahead * 3.0f},
                                                           ahead * kReach, {.mask = tank_->foes() | kBarrels});
  locked_ = hit.has_value();
  if (!hit) return gun + ahead * kUsualRange - kUp * 1.0f;

  // It makes half the allowance for a target's motion; the rest is up to the player.
  const Aabb body = hit->object->collider().shape.bounds();
  const Vec3 middle = hit->object->position() + kUp * body.center().y;
  return middle + level(hit->object->velocity()) * (0.5f * hit->distance / tank_->shellSpeed);
}

void Commander::reflect(Class<Commander>& c) {
  c.property("tank", &Commander::tank_, kState)
      .property("dashboard", &Commander::dashboard_, kState)
      .property("seat", &Commander::seat_, kState)
      .property("lives", &Commander::lives_, {.min = 0})
      .property("score", &Commander::score_)
      .property("kills", &Commander::kills_)
      .property("computer", &Commander::computer_, kState)
      .property("locked", &Commander::locked_, kState)
      .property("bearing", &Commander::bearing_, kState)
      .property("lastHealth", &Commander::lastHealth_, kState)
      .input("Deploy", &Commander::deploy)
      .input("LoseTank", &Commander::loseTank)
      .output("OnBeaten", &Commander::onBeaten);
}

}  // namespace frenzy
