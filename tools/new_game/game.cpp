#include "game.h"

#include <stdexcept>

using namespace tercet;

// What reflect() declares can be used in a level, wired to other objects, edited in the debugger and saved.
class Hero : public Character {
 public:
  float speed = 5;  // metres a second

  void update(float) override {
    const Vec2 way = world().actions().vector("move");
    walk(Vec3(way.x, 0, -way.y) * speed);
    if (world().actions().pressed("jump")) jump();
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
  world.actions().addVector("move", {kWasd, kArrows, kLeftStick});
  world.actions().addButton("jump", {Key::Space, Key::PadA});
  world.actions().addButton("quit", {Key::Escape});

  if (auto level = loadLevel(world, "level.json"); !level) throw std::runtime_error(level.error().message());

  auto camera = world.spawn<ThirdPersonRig>("camera_rig", world.find<Hero>("hero"));
  camera->offset = {0, 6, 9};

  auto score = world.hud().text("", {.anchor = Anchor::TopLeft, .offset = {24, 20}, .name = "score"}, {.size = 40});
  const auto coins = world.findAll<Coin>().size();

  world.everyTick([&world, score, coins](float) {
    const auto taken = coins - world.findAll<Coin>().size();
    score->setText(taken == coins ? "You win!" : "Coins: " + std::to_string(taken) + " / " + std::to_string(coins));
    if (world.actions().pressed("quit")) world.quit();
  });
}
