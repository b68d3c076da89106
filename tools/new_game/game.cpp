#include "game.h"

#include <stdexcept>

using namespace tercet;

// What reflect() declares can be used in a level, wired to other objects, edited in the debugger and saved.
class Hero : public Character {
 public:
  float speed = 5;  // metres a second

  void update(float) override {
    const Input& input = world().input();
    walk(Vec3(input.axis(Key::A, Key::D), 0, input.axis(Key::W, Key::S)) * speed);
    if (input.pressed(Key::Space)) jump();
    if (position().y < -10) teleport({0, 2, 4});  // fell off the edge
  }

  static void reflect(Class<Hero>& c) { c.name("hero").property("speed", &Hero::speed); }
};

class Coin : public WorldObject {
 public:
  Coin() { setAngularVelocity({0, 3, 0}); }

  void onTriggerEnter(Ref<WorldObject> visitor) override {
    if (visitor.as<Hero>()) destroy();
  }

  static void reflect(Class<Coin>& c) { c.name("coin"); }
};

void setUp(World& world) {
  if (auto level = loadLevel(world, "level.json"); !level) throw std::runtime_error(level.error().message());

  auto camera = world.spawn<ThirdPersonRig>("camera_rig", world.find<Hero>("hero"));
  camera->offset = {0, 6, 9};

  world.everyTick([&world](float) {
    if (world.input().pressed(Key::Escape)) world.quit();
  });
}
