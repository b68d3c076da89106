#include "support/world_fixture.h"
#include "switch_and_door/yard.h"

// A game's own Door, beside all the engine's names. It has a built-in class's name in level files too.
using namespace tercet;

class Door : public WorldObject {
 public:
  Output<> onOpened;
  float speed = 2;
  void open() {
    setVelocity({0, speed, 0});
    onOpened.fire();
  }

  static void reflect(Class<Door>& c) {
    c.name("door").property("speed", &Door::speed).input("Open", &Door::open).output("OnOpened", &Door::onOpened);
  }
};

namespace {

class SwitchAndDoor : public test::WorldFixture {
 protected:
  void hold(Key key, int ticks) {
    engine.send(InputEvent::press(key));
    engine.tick(ticks);
    engine.send(InputEvent::release(key));
    engine.tick();
  }
};

TEST_F(SwitchAndDoor, ABuiltInSwitchOpensAGamesOwnDoor) {
  auto lever = world.spawn<Switch>("lever");
  auto door = world.spawn<Door>("gate");
  world.connect(lever, door, "OnPressed", "Open");
  lever->press();
  engine.tick();
  EXPECT_EQ(door->velocity(), Vec3(0, 2, 0));
  EXPECT_TRUE(world.spawnClass("door").value().as<Door>());
}

TEST_F(SwitchAndDoor, TheExampleIsPlayedThroughWithKeys) {
  yard::setUp(world);
  const Ref<Node> player = world.find("player");
  const Ref<SlidingDoor> gate = world.find<SlidingDoor>("gate");
  const Color gloom = world.background();

  hold(Key::W, 90);
  hold(Key::E, 30);
  EXPECT_NEAR(player->position().z, 0.45f, 0.05f) << "the gate bars the way, and does not open by hand";
  EXPECT_EQ(gate->state(), DoorState::Closed);

  hold(Key::S, 8);
  hold(Key::D, 45);
  hold(Key::E, 20);
  EXPECT_EQ(gate->state(), DoorState::Opening);
  hold(Key::A, 45);
  engine.tick(20);
  EXPECT_EQ(world.background(), gloom);

  hold(Key::W, 80);
  EXPECT_LT(player->position().z, -4);
  EXPECT_EQ(world.find<yard::Prize>("prize")->angularVelocity(), Vec3(0, 6, 0));
  EXPECT_NE(world.background(), gloom);

  engine.tick(240);
  EXPECT_EQ(gate->state(), DoorState::Closed);
}

}  // namespace
