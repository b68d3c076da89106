#include "entities/watching.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

using Logic = Watching;

TEST_F(Logic, AButtonTurnsOffAfterItsWaitAndCannotBePressedMeanwhile) {
  const Ref<Switch> button = watched<Switch>();
  const Color red = button->material()->color;
  button->wait = 0.5f;
  send(button, "Use", {}, object("player"));
  engine.tick(5);
  button->press();
  EXPECT_GT(button->material()->color.g, red.g);
  engine.tick(60);
  EXPECT_EQ(log, (Log{"1 OnPressed by player", "1 OnTurnedOn by player", "1 OnChanged true by player",
                      "31 OnTurnedOff by player", "31 OnChanged false by player"}));
  EXPECT_EQ(button->material()->color, red);
}

TEST_F(Logic, ALeverTurnsOverWithEachPressUnlessItIsLocked) {
  const Ref<Switch> lever = watched<Switch>();
  lever->toggle = true;
  for (const char* input : {"Press", "Lock", "Press", "Unlock", "Press"}) {
    send(lever, input);
    engine.tick(100);
  }
  EXPECT_EQ(log, (Log{"1 OnPressed", "1 OnTurnedOn", "1 OnChanged true", "201 OnLocked", "401 OnPressed",
                      "401 OnTurnedOff", "401 OnChanged false"}));
}

TEST_F(Logic, ARelayStartsOnceCanBeDisabledAndCancelsWhatItFired) {
  const Ref<Relay> relay = watched<Relay>();
  const Ref<Counter> counter = world.spawn<Counter>();
  world.connect(relay, counter, "OnTrigger", "Increment", {.delay = 1});
  for (const char* input : {"Trigger", "CancelPending", "Disable", "Trigger", "Toggle", "Trigger"}) {
    send(relay, input);
    engine.tick();
  }
  engine.tick(100);
  EXPECT_EQ(log, (Log{"1 OnStart", "1 OnTrigger", "6 OnTrigger"}));
  EXPECT_EQ(counter->value, 1);
}

TEST_F(Logic, ATimerKeepsItsIntervalAndStartsItAgainWhenEnabled) {
  const Ref<Timer> timer = watched<Timer>();
  timer->interval = 0.5f;
  engine.tick(70);
  timer->disable();
  engine.tick(30);
  timer->enable();
  timer->repeats = false;
  engine.tick(100);
  EXPECT_EQ(log, (Log{"30 OnTimer", "60 OnTimer", "130 OnTimer"}));
  EXPECT_FALSE(timer->awake());
}

TEST_F(Logic, ARandomTimerStaysBetweenItsIntervals) {
  const Ref<Timer> timer = world.spawn<Timer>();
  timer->interval = 0.1f;
  timer->maxInterval = 0.2f;
  std::set<std::uint64_t> gaps;
  world.connect(timer, &Timer::onTimer, [&, last = std::uint64_t{0}]() mutable {
    gaps.insert(world.tick() - last);
    last = world.tick();
  });
  engine.tick(1000);
  EXPECT_EQ(gaps, (std::set<std::uint64_t>{6, 7, 8, 9, 10, 11, 12}));
}

TEST_F(Logic, ACounterStaysWithinItsLimitsAndTellsOnceOfEach) {
  const Ref<Counter> counter = watched<Counter>();
  counter->min = 0;
  counter->max = 3;
  send(counter, "Add", 2);
  send(counter, "Add", std::numeric_limits<int>::max());
  for (const char* input : {"Increment", "Disable", "Reset", "GetValue", "Enable", "Decrement"}) send(counter, input);
  send(counter, "Subtract", 9);
  EXPECT_EQ(tickLog(), (Log{"1 OnChanged 2", "1 OnChanged 3", "1 OnHitMax", "1 OnGetValue 3", "1 OnChanged 2",
                            "1 OnChanged 0", "1 OnHitMin"}));
}

TEST_F(Logic, ABranchFollowsALeverAndFiresByItsValue) {
  const Ref<Branch> branch = watched<Branch>();
  const Ref<Switch> lever = world.spawn<Switch>();
  world.connect(lever, branch, "OnChanged", "SetValueTest");
  send(branch, "Test");
  lever->turnOn();
  send(branch, "ToggleTest");
  EXPECT_EQ(tickLog(), (Log{"1 OnFalse", "1 OnChanged true", "1 OnTrue", "1 OnChanged false", "1 OnFalse"}));
}

TEST_F(Logic, AWorldSavedInMidPlayGoesOnAsItWouldHave) {
  const Ref<Timer> timer = world.spawn<Timer>("timer");
  const Ref<Counter> counter = world.spawn<Counter>("counter");
  const Ref<SwingingDoor> door = world.spawn<SwingingDoor>("door");
  const Ref<Switch> button = world.spawn<Switch>("button");
  const Ref<Mover> lift = world.spawn<Mover>("lift");
  timer->interval = 1.1f;
  door->setPose({4, 1, 2}, yawPitchRoll(0.3f));
  door->wait = 0.3f;
  lift->mode = MoverMode::Shuttle;
  world.connect(timer, button, "OnTimer", "Press");
  world.connect(button, counter, "OnTurnedOff", "Add", {.delay = 0.4f, .parameter = 2});
  world.connect(button, door, "OnPressed", "Open", {.times = 3});
  engine.tick(140);
  ASSERT_EQ(door->state(), DoorState::Open);

  const ScratchFolder folder;
  const std::string file = (folder / "saved.json").string();
  ASSERT_TRUE(saveLevel(world, file));
  Engine loaded = Engine::create({.backend = Backend::Null}).value();
  ASSERT_TRUE(loadLevel(loaded.world(), file));
  for (int tick = 0; tick < 300; ++tick) {
    engine.tick();
    loaded.tick();
    ASSERT_EQ(loaded.world().find<Counter>("counter")->value, counter->value) << tick;
    ASSERT_EQ(loaded.world().find<Switch>("button")->material()->color, button->material()->color) << tick;
    ASSERT_EQ(loaded.world().find("door")->position(), door->position()) << tick;
    ASSERT_EQ(loaded.world().find("lift")->position(), lift->position()) << tick;
  }
  EXPECT_EQ(counter->value, 10);
}

TEST_F(Logic, IdleBuiltInsCostATickNothing) {
  for (const char* name : {"switch", "tercet.door", "swinging_door", "trigger", "relay", "counter", "branch", "mover",
                           "camera", "player_start"}) {
    ASSERT_TRUE(findClass(name).value()->builtIn());
    world.spawnClass(name).value()->setPosition(world.random().between(Vec3(-99), Vec3(99)));
  }
  world.spawn<Timer>()->disable();
  world.spawn<Prop>()->setMass(0);
  engine.tick(3);
  EXPECT_EQ(world.tickStats().objectsVisited, 0U);
}

TEST_F(Logic, EveryClassOfTheEngineGivesWayToAGamesOwn) {
  for (const ClassView* view : allClasses()) {
    const bool declaredByTheTests = view->name() == "door" || view->name() == "prize";
    EXPECT_NE(view->builtIn(), declaredByTheTests) << view->name();
  }
  EXPECT_TRUE(findClass("tercet.particle_emitter"));
}

TEST_F(Logic, EveryBuiltInHasHelpAndSurvivesEachOfItsInputs) {
  for (const ClassView* view : allClasses()) {
    if (!view->builtIn()) continue;
    EXPECT_FALSE(view->help().empty()) << view->name();
    for (const OutputView& output : view->outputs()) EXPECT_FALSE(output.help.empty()) << output.name;
    for (const InputView& input : view->inputs()) {
      EXPECT_FALSE(input.help.empty()) << input.name;
      if (!view->spawnable()) continue;
      const Ref<Spatial> object = world.spawnClass(view->name()).value();
      const Value values[] = {{}, true, 0, 1, Vec2(0), Vec3(0), Color(), Ref<Spatial>(), ""};
      int taken = 0;
      for (const Value& value : values) taken += world.send(object, input.name, value) ? 1 : 0;
      EXPECT_GT(taken, 0) << input.name;
      engine.tick(2);
      if (object) object->destroy();
    }
  }
}

}  // namespace
}  // namespace tercet::test
