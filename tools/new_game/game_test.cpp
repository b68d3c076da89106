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
  const Ref<HudText> score = world.find<HudText>("score");

  engine.tick(60);
  expect(hero->position().y > -0.1f, "the hero stands on the ground");
  expect(score->text() == "Coins: 0 / 5", "standing still takes no coin");

  engine.send(InputEvent::press(Key::W));
  engine.tick(120);
  expect(score->text() == "Coins: 1 / 5", "walking forward takes a coin");

  for (const Ref<Node>& object : world.findAll<Node>()) {
    if (!object || object->name() != "coin") continue;
    hero->teleport(object->position());
    engine.tick(3);
  }
  expect(score->text() == "You win!", "taking every coin wins");
  return failures;
}
