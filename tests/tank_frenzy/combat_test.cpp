#include "tank_frenzy/frenzy.h"
#include "tank_frenzy/pickup.h"
#include "tank_frenzy/playing.h"
#include "tank_frenzy/robot.h"

namespace frenzy::test {
namespace {

// The player alone at the origin of a flat field, facing -Z, with no shield.
class Range : public Playing {
 protected:
  Range() {
    play({.rules = {.frenzy = true, .tanks = 0}, .skipTitle = true});
    tank()->teleport(Vec3(0));
    tank()->shield = 0;
  }

  Ref<Tank> enemy(Vec3 at) { return match()->spawn("gunner", {at}).as<Tank>(); }
  Ref<Tank> dummy(Vec3 at) {
    const Ref<Tank> made = enemy(at);
    world.findAll<Robot>().back()->destroy();
    return made;
  }
  void wall(Vec3 at, Vec3 size) { world.spawn()->setShape(Shape::box(size).centeredAt(at + kUp * (size.y / 2))); }
};

TEST_F(Range, ShellsWearATankDownAndItsWreckGoes) {
  const Ref<Tank> target = dummy({0, 0, -70});
  engine.tick(20);
  hold(Key::Space, 1);
  ASSERT_TRUE(within(2, [&] { return target->health() < target->maxHealth; }));
  EXPECT_EQ(target->health(), target->maxHealth - tank()->shellDamage);
  engine.send(InputEvent::press(Key::Space));
  ASSERT_TRUE(within(4, [&] { return !target->alive(); }));
  EXPECT_TRUE(within(5, [&] { return !target; }));
}

TEST_F(Range, AWallStopsTheTankAndItsShellsEvenAtPointBlank) {
  wall({0, 0, -10}, {40, 5, 0.3f});
  const Ref<Tank> target = dummy({0, 0, -20});
  engine.send(InputEvent::press(Key::Space));
  hold(Key::W, 180);
  EXPECT_NEAR(tank()->position().z, -7.65, 0.1);
  EXPECT_EQ(target->health(), target->maxHealth);
}

TEST_F(Range, TracksRollAtTheSpeedOfTheGroundAndOppositeWaysInATurn) {
  hold(Key::A, 10);
  engine.send(InputEvent::press(Key::A));
  engine.tick(2);
  EXPECT_LT(tank()->leftTrack->animator().speed(), -1);
  EXPECT_GT(tank()->rightTrack->animator().speed(), 1);
  EXPECT_NEAR(tank()->gunBearing(), 0, 0.01) << "the turret holds its bearing";
  engine.send(InputEvent::release(Key::A));
  engine.send(InputEvent::press(Key::W));
  engine.tick(90);
  EXPECT_TRUE(tank()->leftTrack->animator().playing());
  EXPECT_NEAR(tank()->leftTrack->animator().speed(), glm::length(tank()->velocity()), 0.01);
}

TEST_F(Range, AnEnemySteersRoundALongWallToGetAShot) {
  wall({0, 0, -30}, {60, 5, 2});
  const Ref<Tank> hunter = enemy({0, 0, -50});
  ASSERT_TRUE(within(40, [&] { return tank()->health() < tank()->maxHealth; }));
  EXPECT_GT(glm::distance(hunter->position(), Vec3(0, 0, -50)), 25);
}

TEST_F(Range, ATankOutOfSightMakesTheSameMovesInSteps) {
  const Ref<Tank> smooth = dummy({20, 5, 0}), stepping = dummy({-20, 5, 0});
  stepping->watched = false;
  for (int decision = 0; decision < 6; ++decision) {
    for (const Ref<Tank>& one : {smooth, stepping}) {
      one->operate({.throttle = 1, .steer = 0.3f, .aimAt = one->position() + Vec3(50, 0, 0)}, 1.0f / 3);
    }
    EXPECT_EQ(stepping->velocity(), Vec3(0));
    engine.tick(20);
  }
  EXPECT_LT(smooth->position().z, -8);
  EXPECT_LT(glm::distance(stepping->position() + Vec3(40, 0, 0), smooth->position()), 0.1);
  EXPECT_NEAR(stepping->gunBearing(), smooth->gunBearing(), 0.02);
}

TEST_F(Range, BarrelsGoUpInAChainAndThrowCrates) {
  const Ref<Tank> target = dummy({14, 0, -30});
  for (const float x : {0.0f, 6.0f, 12.0f}) match()->spawn("fuel", {{x, 0, -35}});
  const Ref<Prop> crate = world.spawn<Prop>();
  crate->setPosition({-3, 0.5f, -35});
  crate->setCollider({.shape = Shape::box(), .layers = kCrates});
  engine.tick(20);
  hold(Key::Space, 1);
  engine.tick(90);
  EXPECT_THAT(world.findAll<Barrel>(), testing::IsEmpty());
  EXPECT_LT(target->health(), target->maxHealth);
  EXPECT_LT(crate->position().x, -6);
}

TEST_F(Range, PickupsRepairAndShield) {
  ASSERT_TRUE(world.send(tank(), "Damage", 60.0f));
  match()->spawn("repair", {{0, 1.6f, -8}});
  match()->spawn("shield", {{0, 1.6f, -16}});
  hold(Key::W, 110);
  EXPECT_THAT(world.findAll<Pickup>(), testing::IsEmpty());
  tank()->damage(30, {});
  EXPECT_EQ(tank()->health(), 85);
  EXPECT_TRUE(tank()->bubble->visible());
}

TEST_F(Playing, TwoPlayersHaveHalfTheScreenEachAndTheirOwnKeysAndPads) {
  play({.rules = {.players = 2}, .skipTitle = true});
  EXPECT_EQ(world.camera()->viewport(), (Viewport{{0, 0}, {0.5f, 1}}));
  EXPECT_EQ(world.find<Camera>("second_camera")->viewport(), (Viewport{{0.5f, 0}, {0.5f, 1}}));
  const auto speed = [&](std::size_t seat) { return glm::length(level(tank(seat)->velocity())); };
  hold(Key::I, 20);
  EXPECT_LT(speed(0), 0.1);
  EXPECT_GT(speed(1), 3);

  engine.send(InputEvent::plug(0));
  engine.send(InputEvent::plug(1));
  engine.send(InputEvent::tilt(Stick::Left, {0, 1}, 0));
  engine.tick(30);
  EXPECT_GT(speed(0), 3);
  EXPECT_LT(speed(1), 0.1);
  hold(Key::PadRightTrigger, 1, 1);
  EXPECT_EQ(tank(0)->reloading, 0);
  EXPECT_GT(tank(1)->reloading, 0);

  engine.send(InputEvent::unplug(1));
  engine.tick();
  EXPECT_TRUE(world.paused());
}

TEST_F(Playing, TheFrenzyIsFoughtByBothSidesAndNeverThins) {
  play({.rules = {.frenzy = true, .tanks = 200}, .skipTitle = true});
  engine.tick(900);
  const Ref<Frenzy> battle = match().as<Frenzy>();
  EXPECT_GT(battle->shots(), 300);
  EXPECT_GT(battle->losses(), 20);
  int living = 0, redWrecks = 0, blueWrecks = 0;
  for (const Ref<Tank>& one : world.findAll<Tank>()) {
    if (one == tank()) continue;
    ++(one->alive() ? living : one->foes() == kBlueTeam ? redWrecks : blueWrecks);
  }
  EXPECT_EQ(living, 200);
  EXPECT_GT(redWrecks, 0);
  EXPECT_GT(blueWrecks, 0);
}

TEST_F(Playing, ASavedFrenzyGoesOnAsTheUnbrokenOneDoes) {
  play({.rules = {.frenzy = true, .tanks = 100}, .skipTitle = true});
  engine.tick(600);
  ASSERT_TRUE(std::signbit(commander()->rotation().y)) << "a -0, which a setter takes for 0, is to be loaded too";
  saveGame(world, kSaveFile);
  Engine other = makeEngine(home);
  Game::play(other.world(), {});
  ASSERT_TRUE(loadGame(other.world(), kSaveFile));
  const int shots = match().as<Frenzy>()->shots();
  engine.tick(200);
  other.tick(200);
  EXPECT_GT(match().as<Frenzy>()->shots(), shots + 20);
  EXPECT_EQ(other.world().hash(), world.hash());
}

}  // namespace
}  // namespace frenzy::test
