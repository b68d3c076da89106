// Text, bars on the screen and over objects, a map from a second camera, and a menu. Escape shows and hides the menu.
#include <tercet/tercet.h>

#include <cmath>

using namespace tercet;

namespace {

// Boxes on a turning node, each with a bar and a name.
Ref<WorldObject> addCarousel(World& world) {
  const auto carousel = world.spawn("carousel");
  carousel->setAngularVelocity(kUp * 0.3f);
  float angle = 0.3f;
  for (const char* name : {"Ærø", "Zoë", "Δέλτα", "Жанна", "Šimon", "Nguyễn"}) {
    const auto box = world.spawn(name);
    box->setMesh(world.meshes().box());
    box->setColor(Color::srgb(0x6688aa));
    carousel->attach(box, {6.5f * std::cos(angle), 0.5f, 6.5f * std::sin(angle)});
    angle += kPi / 3;

    const auto bar = world.hud().bar(world.random().between(0.2f, 1), {.over = box, .lift = 0.9f});
    world.hud().text(name, {.anchor = Anchor::Bottom, .offset = {0, -10}, .parent = bar}, {.size = 16});
  }
  return carousel;
}

void addStatus(World& world) {
  Hud& hud = world.hud();
  const auto clock = hud.text("", {.anchor = Anchor::TopLeft, .offset = {24, 16}}, {.size = 32});
  world.everyTick([&world, clock](float) { clock->setText("Time " + std::to_string(static_cast<int>(world.time()))); });

  const auto health = hud.bar(0.7f, {.anchor = Anchor::BottomLeft, .offset = {24, -24}, .size = {260, 26}});
  hud.text("Armour", {.anchor = Anchor::Left, .offset = {10, 0}, .parent = health}, {.size = 16});

  const auto note = hud.panel({.anchor = Anchor::BottomRight, .offset = {-24, -24}, .size = {320, 84}}, {.radius = 10});
  hud.text("Arrow keys, the mouse or a gamepad work the menu. Text wraps when it is given a width.",
           {.size = {288, 0}, .parent = note}, {.size = 16, .align = TextAlign::Left});

  const auto above = world.spawn<Camera>();
  above->teleport({0, 15, 0}, yawPitchRoll(0, -kPi / 2));
  world.addCamera(above);
  const auto map = hud.image(above->drawToImage(256, 256),
                             {.anchor = Anchor::TopRight, .offset = {-24, 24}, .size = {150, 150}}, {.radius = 75});
  hud.panel({.parent = map}, {.color = {0, 0, 0, 0}, .radius = 75, .border = 2});
}

void addMenu(World& world, Ref<WorldObject> carousel) {
  Hud& hud = world.hud();
  const auto screen = hud.group();
  hud.text("CAROUSEL", {.offset = {0, -200}, .parent = screen}, {.size = 84, .bold = true, .outline = 3});
  const auto menu = hud.menu({.parent = screen});
  menu->add("Watch", [screen] { screen->setVisible(false); });
  menu->add("Continue")->setEnabled(false);
  menu->addSetting("Speed", "3", [carousel, speed = 3](HudMenuItem& item, int step) mutable {
    speed += step;
    item.setValue(std::to_string(speed));
    carousel->setAngularVelocity(kUp * 0.1f * static_cast<float>(speed));
  });
  menu->add("Quit", [&world] { world.quit(); });
  world.everyTick([&world, screen](float) {
    if (world.input().pressed(Key::Escape)) screen->setVisible(!screen->visible());
  });
}

}  // namespace

int main(int argc, char** argv) {
  return App(argc, argv).run([](World& world) {
    const auto ground = world.spawn("ground");
    ground->setMesh(world.meshes().plane({400, 400}));
    ground->setColor(Color::srgb(0x7a8f5a));
    world.atmosphere().sky.kind = SkyKind::Procedural;
    world.camera()->setPosition({0, 4, 13});
    world.camera()->lookAt({0, 1.5f, 0});

    const Ref<WorldObject> carousel = addCarousel(world);
    addStatus(world);
    addMenu(world, carousel);
  });
}
