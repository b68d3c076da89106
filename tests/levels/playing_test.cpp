#include "levels/level_fixture.h"

namespace tercet::test {
namespace {

// Plays examples/levels/vault.json as a person would: by looking where things are, and pressing keys.
class Vault : public Levels {
 protected:
  void SetUp() override {
    loadInto(world, TERCET_SOURCES "/examples/levels/vault.json");
    door = world.find<BaseDoor>("vault_door");
    player = world.spawn<Player>("player");
    player->teleport(world.findAll<PlayerStart>().at(0)->worldPosition());
    engine.tick(5);
  }

  // For ten seconds at most. False if that was not enough.
  bool holdUntil(Key key, const std::function<bool()>& done) {
    if (done()) return true;
    engine.send(InputEvent::press(key));
    for (int tick = 0; tick < 600 && !done(); ++tick) engine.tick();
    engine.send(InputEvent::release(key));
    engine.tick();
    return done();
  }

  void tap(Key key) {
    engine.send(InputEvent::press(key));
    engine.send(InputEvent::release(key));
    engine.tick(2);
  }

  Vec3 wayTo(Vec3 place) const { return (place - player->worldPosition()) * Vec3(1, 0, 1); }

  void face(Vec3 place) {
    const Key key = glm::dot(wayTo(place), player->right()) > 0 ? Key::Right : Key::Left;
    EXPECT_TRUE(
        holdUntil(key, [&] { return glm::dot(glm::normalize(wayTo(place)), player->forward()) > std::cos(0.02f); }));
  }

  bool walkTo(Vec3 place, float within = 0.3f) {
    face(place);
    return holdUntil(Key::W, [&] { return glm::length(wayTo(place)) < within; });
  }

  void press(const char* path, Key key = Key::E) {
    const Vec3 place = world.find(path)->worldPosition();
    EXPECT_TRUE(walkTo(place, 1.5f)) << path;
    face(place);
    EXPECT_EQ(player->usableInSight(), world.find(path));
    tap(key);
  }

  int ticksUntil(DoorState state) {
    int ticks = 0;
    for (; ticks < 2000 && door->state() != state; ++ticks) engine.tick();
    return ticks;
  }

  Ref<BaseDoor> door;
  Ref<Player> player;
};

TEST_F(Vault, ThreeSwitchesOpenTheDoorAndItShutsOnTime) {
  press("back_post/button");
  press("left_post/button", Key::MouseLeft);
  tap(Key::E);
  EXPECT_EQ(world.find<Counter>("tally")->value, 2);
  EXPECT_TRUE(walkTo({0, 0, 0}));
  EXPECT_FALSE(walkTo({0, 0, -8}));
  EXPECT_GT(player->position().z, -5.6f);
  EXPECT_EQ(door->state(), DoorState::Closed);

  EXPECT_TRUE(walkTo({2, 0, 2}));
  press("right_post/button");
  EXPECT_NEAR(ticksUntil(DoorState::Open), 15 + 90, 2);
  const std::uint64_t opened = world.tick();
  EXPECT_TRUE(walkTo({0, 0, -3}));
  EXPECT_TRUE(walkTo({0, 0, -8}));
  EXPECT_NEAR(player->position().y, 0, 0.05f);
  ticksUntil(DoorState::Closing);
  EXPECT_EQ(world.tick() - opened, 8u * 60);
  EXPECT_NEAR(ticksUntil(DoorState::Closed), 90, 1);
  EXPECT_EQ(world.find<Counter>("tally")->value, 0);
  EXPECT_FALSE(world.find<Switch>("left_post/button")->isOn());

  press("inside_switch");
  EXPECT_EQ(door->state(), DoorState::Opening);
}

TEST_F(Vault, ThePlayerUsesOnlyWhatIsInReachAndIsTheActivator) {
  const Ref<Switch> button = world.find<Switch>("left_post/button");
  Ref<Spatial> activator;
  world.connect(button, &Switch::onPressed, [&] { activator = world.activator(); });
  EXPECT_TRUE(walkTo(button->worldPosition(), 3));
  face(button->worldPosition());
  tap(Key::E);
  EXPECT_FALSE(button->isOn());
  EXPECT_EQ(world.find("player_sight")->scale(), Vec3(1));
  press("left_post/button");
  EXPECT_EQ(activator, player);
  EXPECT_GT(world.find("player_sight")->scale().x, 2);
}

TEST_F(Vault, SpaceJumpsAndTheMouseLooksOnceItIsCaptured) {
  tap(Key::Space);
  engine.tick(28);
  EXPECT_NEAR(player->position().y, 1.27f, 0.05f);
  for (const bool captured : {false, true}) {
    world.window().captureMouse = captured;
    engine.send(InputEvent::mouseMove({0, 0}, {200, -100}));
    engine.tick();
  }
  EXPECT_NEAR(glm::dot(world.camera()->forward(), yawPitchRoll(-0.5f, 0.25f) * kForward), 1, 1e-5);
}

TEST_F(Vault, ItIsSavedInPlayWithItsPlayer) {
  press("left_post/button");
  testing::internal::CaptureStderr();
  ASSERT_TRUE(saveLevel(world, "saved.json"));
  Engine copy = freshEngine();
  copy.tick(static_cast<int>(world.tick()));
  loadInto(copy.world(), "saved.json");
  ASSERT_TRUE(saveLevel(copy.world(), "again.json"));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(contentsOf(folder / "again.json"), contentsOf(folder / "saved.json"));
  EXPECT_EQ(copy.world().camera(), copy.world().find<Player>("player")->eye());
  EXPECT_EQ(copy.world().objectCount(), world.objectCount());
  EXPECT_EQ(copy.world().find<Counter>("tally")->value, 1);
}

}  // namespace
}  // namespace tercet::test
