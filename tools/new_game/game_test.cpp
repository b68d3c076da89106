// Plays the game with no window and no graphics driver, much faster than real time.
#include <cstdio>

#include "game.h"

using namespace tercet;

namespace {

int failures = 0;

void expect(bool holds, const char* claim) {
  std::printf("%s: %s\n", holds ? "ok" : "FAILED", claim);
  if (!holds) ++failures;
}

}  // namespace

int main() {
  Engine engine = Engine::create({.backend = Backend::Null}).value();
  World& world = engine.world();
  setUp(world);
  const Ref<Node> hero = world.find("hero");
  const auto coinsLeft = [&world] {
    int count = 0;
    for (const Ref<Node>& object : world.findAll<Node>()) count += object->name() == "coin";
    return count;
  };
  const int coins = coinsLeft();

  engine.tick(60);
  expect(hero->position().y > -0.1f, "the hero stands on the ground");
  expect(coinsLeft() == coins, "standing still takes no coin");

  engine.send(InputEvent::press(Key::W));
  engine.tick(120);
  expect(coinsLeft() == coins - 1, "walking forward takes one coin");
  return failures;
}
