#pragma once

#include <gmock/gmock.h>

#include <cstdlib>

#include "support/scratch_folder.h"
#include "tank_frenzy/game.h"

namespace frenzy::test {

// The game in this process, drawing nothing, with a user's folder of the test's own.
class Playing : public testing::Test {
 protected:
  static Engine makeEngine(const tercet::test::ScratchFolder& home) {
    setenv("XDG_DATA_HOME", home.path().c_str(), 1);
    return Engine::create(
               {.title = "Tank Frenzy", .assetRoot = TERCET_PROGRAMS "/assets/tank_frenzy", .backend = Backend::Null})
        .value();
  }

  void play(const Options& options) {
    Game::play(world, options);
    engine.tick();
  }

  void hold(Key key, int ticks, int pad = 0) {
    engine.send(InputEvent::press(key, pad));
    engine.tick(ticks);
    engine.send(InputEvent::release(key, pad));
    engine.tick();
  }

  // False if it has not come true within so many seconds of play.
  bool within(int seconds, const std::function<bool()>& condition) {
    for (int i = 0; i < seconds * 60 && !condition(); ++i) engine.tick();
    return condition();
  }

  Ref<Match> match() { return world.find<Match>("match"); }
  Ref<Commander> commander(std::size_t seat = 0) { return world.findAll<Commander>().at(seat); }
  Ref<Tank> tank(std::size_t seat = 0) { return commander(seat)->tank(); }

  tercet::test::ScratchFolder home;
  Engine engine = makeEngine(home);
  World& world = engine.world();
};

}  // namespace frenzy::test
