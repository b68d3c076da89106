#include "dashboard.h"

#include "commander.h"
#include "pickup.h"

namespace frenzy {
namespace {

constexpr Color kClear{0, 0, 0, 0};
constexpr Color kRed{1, 0.06f, 0.04f}, kGreen{0.15f, 0.75f, 0.12f}, kBlue{0.15f, 0.45f, 1}, kAmber{1, 0.6f, 0.1f};
constexpr float kRadarRadius = 72;  // units of the HUD
constexpr float kRadarRange = 90;   // metres

std::string countdown(const char* name, float seconds) {
  return seconds > 0 ? name + std::to_string(static_cast<int>(std::ceil(seconds))) + "\n" : "";
}

}  // namespace

Dashboard::Dashboard() {
  Hud& hud = world().hud();
  setColor(kClear);
  hurt_ = hud.panel({.parent = this}, {.color = {0.8f, 0, 0, 0.25f}});
  hurt_->setVisible(false);
  sight_ = hud.panel({.size = {30, 30}, .over = this}, {.color = kClear, .radius = 15, .border = 2.5f});
  hud.panel({.size = {4, 4}, .parent = sight_}, {.color = {1, 1, 1}, .radius = 2});

  const auto corner = [this](float up, Vec2 size = Vec2(0)) {
    return HudPlace{.anchor = Anchor::BottomLeft, .offset = {24, -up}, .size = size, .parent = this};
  };
  reload_ = hud.bar(1, corner(22, {260, 10}), {.color = kAmber});
  health_ = hud.bar(1, corner(36, {260, 26}));
  lives_ = hud.text("", corner(66), {.size = 22, .bold = true});
  boosts_ = hud.text("", corner(80), {.size = 22, .color = kAmber, .bold = true});
  score_ = hud.text("", {.anchor = Anchor::TopLeft, .offset = {24, 48}, .parent = this}, {.size = 28, .bold = true});

  const auto radar =
      hud.panel({.anchor = Anchor::BottomRight, .offset = {-22, -22}, .size = Vec2(2 * kRadarRadius), .parent = this},
                {.radius = kRadarRadius, .border = 2, .borderColor = {1, 1, 1, 0.35f}});
  for (Ref<HudPanel>& blip : blips_) {
    blip = hud.panel({.size = {6, 6}, .parent = radar}, {.radius = 3});
    blip->setVisible(false);
  }
}

void Dashboard::showOn(Ref<Camera> camera) {
  setCamera(camera);
  sight_->setCamera(camera);
}

void Dashboard::show(const Commander& commander) {
  const Ref<Tank> tank = commander.tank();
  health_->setValue(tank ? tank->health() / tank->maxHealth : 0);
  health_->setColor(health_->value() > 0.34f ? kGreen : kRed);
  reload_->setValue(tank ? 1 - tank->reloading / tank->reloadTime : 0);
  lives_->setText("Lives " + std::to_string(commander.lives()));
  boosts_->setText(tank ? countdown("Shield ", tank->shield) + countdown("Rapid fire ", tank->rapidFire) : "");
  score_->setText("Score " + std::to_string(commander.score()));
  sight_->setVisible(bool(tank));
  if (world().tick() % 4 == 0) sweepRadar(commander);
}

void Dashboard::aim(Vec3 point, bool locked) {
  sight_->setPosition(point);
  PanelStyle style = sight_->style();
  style.borderColor = locked ? kRed : Color{1, 1, 1, 0.8f};
  sight_->setStyle(style);
}

void Dashboard::flash() {
  hurt_->setVisible(true);
  world().tween(hurt_, "opacity", 0.0f, 0.35f, {.from = 1.0f});
}

// Up is the way that the player aims. What is out of range stays on the rim.
void Dashboard::sweepRadar(const Commander& commander) {
  std::size_t used = 0;
  const auto plot = [&](const Spatial& object, Color color) {
    if (used == blips_.size()) return;
    const Vec3 way = glm::conjugate(commander.rotation()) * level(object.position() - commander.position());
    HudPanel& blip = *blips_[used++];
    blip.setOffset(Vec2(way.x, way.z) * ((kRadarRadius - 6) / std::max(glm::length(way), kRadarRange)));
    blip.setColor(color);
    blip.setVisible(true);
  };

  for (const auto& player : world().findAll<Commander>()) plot(*player, player.get() == &commander ? Color() : kBlue);
  for (const auto& pickup : world().findAll<Pickup>()) plot(*pickup, kGreen);
  std::vector<Ref<WorldObject>> foes;
  for (float range = kRadarRange; foes.empty() && range < 3 * kRadarRange; range *= 2.5f) {
    foes = world().collision().overlap(Shape::sphere(range), {commander.position()}, {.mask = kRedTeam});
  }
  for (const auto& foe : foes) plot(*foe, kRed);
  for (; used < blips_.size(); ++used) blips_[used]->setVisible(false);
}

void Dashboard::reflect(Class<Dashboard>& c) { c.name("dashboard"); }

}  // namespace frenzy
