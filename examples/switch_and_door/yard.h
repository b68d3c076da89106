#pragma once

#include <tercet/tercet.h>

namespace yard {

using namespace tercet;

class Hero : public Character {
 public:
  void update(float) override {
    const Input& input = world().input();
    walk(Vec3(input.axis(Key::A, Key::D), 0, input.axis(Key::W, Key::S)) * 4.0f);
    if (input.pressed(Key::E)) useWhatIsNear();
    if (position().y < -10) teleport({0, 0, 4});  // off the edge
    if (input.pressed(Key::Escape)) world().quit();
  }

 private:
  void useWhatIsNear() {
    for (auto near : world().collision().overlap(Shape::sphere(1.5f), {worldPosition() + kUp})) {
      if (classOf(*near).input("Use")) (void)world().send(near, "Use", {}, {.activator = this});
    }
  }
};

// A class of the game's own. One function lets connections and level files use it.
class Prize : public WorldObject {
 public:
  Output<> onWon;
  float spin = 6;

  void win() {
    setAngularVelocity({0, spin, 0});
    setColor(Color::srgb(0xffcc22));
    onWon.fire();
  }

  static void reflect(Class<Prize>& c) {
    c.name("prize").property("spin", &Prize::spin).input("Win", &Prize::win).output("OnWon", &Prize::onWon);
  }
};

inline void addBlock(World& world, Vec3 position, Vec3 size, std::uint32_t color) {
  auto block = world.spawn();
  block->setMesh(world.meshes().box(size));
  block->setShape(Shape::box(size));
  block->setColor(Color::srgb(color));
  block->setPosition(position);
}

inline void setUp(World& world) {
  addBlock(world, {0, -0.5f, 0}, {14, 1, 14}, 0x6f8f5f);
  for (float x : {-4.0f, 4.0f}) addBlock(world, {x, 1.1f, 0}, {6, 2.2f, 0.4f}, 0xb8b0a0);
  world.camera()->setPosition({0, 7, 10});
  world.camera()->lookAt({0, 0, 0.5f});

  auto player = world.spawn<Hero>("player");
  player->setPosition({0, 0, 4});
  auto figure = world.spawn();
  figure->setMesh(world.meshes().cylinder(player->radius(), player->height()));
  figure->setColor(Color::srgb(0x3377dd));
  player->attach(figure, {0, player->height() / 2, 0});

  auto lever = world.spawn<Switch>("lever");
  lever->setTransform({.position = {3, 1.2f, 0.3f}, .scale = Vec3(2)});

  auto gate = world.spawn<SlidingDoor>("gate");
  gate->setShape(Shape::box({2, 2.1f, 0.2f}));
  gate->setPosition({0, 1.05f, 0});
  gate->travel = {-1.9f, 0, 0};
  gate->wait = 3;

  auto prize = world.spawn<Prize>("prize");
  prize->setMesh(world.meshes().box(Vec3(0.7f)));
  prize->setPosition({0, 1.4f, -5});

  auto goal = world.spawn<Trigger>("goal");
  goal->setShape(Shape::box({4, 2, 3}));
  goal->setPosition({0, 1.1f, -5});

  world.connect(lever, gate, "OnPressed", "Open", {.delay = 0.25f});         // by name
  world.connect(goal, prize, &Trigger::onEnter, &Prize::win, {.times = 1});  // checked by the compiler
  world.connect(prize, &Prize::onWon, [&world] { world.setBackground(Color::srgb(0x5599dd)); });  // to a lambda
}

}  // namespace yard
