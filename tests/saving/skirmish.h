// A small game that has some of everything that a save must hold, and a fixture for tests that save.
#pragma once

#include <gmock/gmock.h>
#include <tercet/entities/level_changer.h>
#include <tercet/tercet.h>

#include "app/run_options.h"
#include "programs/process.h"

namespace tercet::test {

// It hunts another, and shoots at it. Its turret and barrel are its constructor's.
class Gunner : public WorldObject {
 public:
  Output<int> onHurt;

  int health = 6;
  float reload = 0;
  Ref<Gunner> prey;
  Ref<Node> turret, barrel;
  int spawns = 0, loads = 0;

  Gunner();
  void onSpawn() override { ++spawns; }
  void onLoad() override { ++loads; }
  void update(float seconds) override;
  void hurt(int amount);

  static void reflect(Class<Gunner>& c);
};

void setUpSkirmish(World& world);

// Its own flags are --save-at TICK and --load-at TICK, which use "quick.save".
int runSkirmish(const Words& flags, std::function<void(const detail::Controls&)> steer = {});

Engine makeSavingEngine(Settings settings = {.backend = Backend::Null});

// Every test ends with no warning that it has not taken.
class Saving : public testing::Test {
 protected:
  Saving() { testing::internal::CaptureStderr(); }
  ~Saving() override { EXPECT_EQ(testing::internal::GetCapturedStderr(), ""); }

  static std::string takeWarnings();
  void load(World& into) const;

  ScratchFolder folder;
  std::string file = (folder / "game.save").string();
  Engine engine = makeSavingEngine(), otherEngine = makeSavingEngine();
  World &world = engine.world(), &other = otherEngine.world();
};

}  // namespace tercet::test
