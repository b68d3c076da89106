#include "entities/watching.h"

namespace tercet::test {
namespace {

using Fitting = Watching;
using Doors = Watching;
using Movers = Watching;
using Triggers = Watching;
using Props = Watching;

bool isAt(const Ref<Spatial>& object, Vec3 place, float within = 1e-4f) {
  return glm::distance(object->worldPosition(), place) <= within;
}

// What saving and loading does.
template <class T>
Ref<T> copyByProperties(const T& original, World& world) {
  const Ref<Spatial> copy = world.spawnClass(classOf(original).name(), {}, OnSpawn::LeaveToCaller).value();
  for (const PropertyView& property : classOf(original).properties()) {
    if (!property.readOnly()) EXPECT_TRUE(property.set(*copy, property.get(original))) << property.name;
  }
  copy->onSpawn();
  return copy.as<T>();
}

TEST_F(Fitting, WithNothingGivenOneIsSeenAndHitAtOnce) {
  const Ref<Switch> button = world.spawn<Switch>();
  EXPECT_EQ(world.collision().raycast({{0, 0, 5}, kForward}).value().object, button);
  EXPECT_EQ(button->mesh()->bounds(), button->collider().shape.bounds());
  EXPECT_EQ(world.spawn<Trigger>()->mesh(), nullptr);
}

TEST_F(Fitting, WhatCodeGivesAfterTheSpawnDecidesTheRest) {
  const Ref<Mover> meshed = world.spawn<Mover>(), shaped = world.spawn<Mover>(), both = world.spawn<Mover>();
  const Ref<Mover> ghost = world.spawn<Mover>();
  meshed->setMesh(world.meshes().box({1, 2, 3}));
  shaped->setShape(Shape::sphere(2));
  shaped->setColor({1, 0, 1});
  both->setMesh(world.meshes().box());
  both->setShape(Shape::capsule());
  ghost->setShape({});
  ghost->autoFit = false;
  engine.tick();
  EXPECT_EQ(meshed->collider().shape, Shape::box({1, 2, 3}));
  EXPECT_EQ(meshed->material(), nullptr);
  EXPECT_EQ(shaped->mesh(), world.meshes().sphere(2));
  EXPECT_EQ(shaped->material()->color, (Color{1, 0, 1}));
  EXPECT_EQ(both->mesh(), world.meshes().box());
  EXPECT_EQ(both->collider().shape, Shape::capsule());
  EXPECT_FALSE(copyByProperties(*ghost, world)->collider().shape);
}

TEST_F(Doors, OneOpensAlongItsOwnAxesWaitsAndClosesExactlyWhereItWas) {
  const Ref<SlidingDoor> door = watched<SlidingDoor>();
  door->setPose({5.1f, 1, 0.3f}, yawPitchRoll(kPi / 2));
  door->travel = {1, 0, 0};
  door->wait = 1;
  send(door, "Open", {}, object("player"));
  engine.tick(16);
  EXPECT_EQ(door->state(), DoorState::Opening);
  EXPECT_TRUE(isAt(door, {5.1f, 1, -0.2f}));
  engine.tick(200);
  EXPECT_EQ(log,
            (Log{"1 OnOpen by player", "31 OnOpened by player", "91 OnClose by player", "121 OnClosed by player"}));
  EXPECT_EQ(door->position(), Vec3(5.1f, 1, 0.3f));
  EXPECT_FALSE(door->awake());
}

TEST_F(Doors, OneTurnsBackHalfWayAndHeedsItsLock) {
  const Ref<SlidingDoor> door = watched<SlidingDoor>();
  for (const char* input : {"Use", "Lock", "Open", "Unlock", "Toggle", "Open", "Toggle", "Close"}) {
    send(door, input);
    engine.tick(10);
  }
  door->usable = true;
  send(door, "Use");
  engine.tick(100);
  EXPECT_EQ(log, (Log{"21 OnLocked", "41 OnOpen", "61 OnClose", "81 OnClosed", "81 OnOpen", "147 OnOpened"}));
  EXPECT_TRUE(isAt(door, {0, 2.2f, 0})) << "it rises by its own height";
}

TEST_F(Doors, OneThatStartsOpenOrIsMovedWhileOpenClosesInTheRightPlace) {
  const Ref<SlidingDoor> door = watched<SlidingDoor>();
  door->setScale(2);
  door->startOpen = true;
  EXPECT_EQ(tickLog(), Log{});
  EXPECT_TRUE(isAt(door, {0, 4.4f, 0}));
  door->move({7, 0, 0});
  door->close();
  engine.tick(200);
  EXPECT_TRUE(isAt(door, {7, 0, 0}));
}

TEST_F(Doors, OneSwingsAboutEachHinge) {
  const std::pair<DoorHinge, Vec3> cases[] = {{DoorHinge::Left, {-0.6f, 0, -0.6f}},
                                              {DoorHinge::Right, {0.6f, 0, -0.6f}},
                                              {DoorHinge::Top, {0, 1.1f, -1.1f}},
                                              {DoorHinge::Bottom, {0, -1.1f, -1.1f}},
                                              {DoorHinge::Origin, {0, 0, 0}}};
  for (const auto& [hinge, middle] : cases) {
    const Ref<SwingingDoor> door = world.spawn<SwingingDoor>();
    door->hinge = hinge;
    door->open();
    engine.tick(60);
    EXPECT_EQ(door->state(), DoorState::Open);
    EXPECT_TRUE(isAt(door, middle));
    EXPECT_NEAR(door->forward().z, 0, 1e-5f);
  }
}

TEST_F(Doors, ATwoWayOneSwingsAwayFromWhoeverOpensIt) {
  const Ref<SwingingDoor> door = world.spawn<SwingingDoor>();
  door->twoWay = true;
  for (const float side : {-1.0f, 1.0f}) {
    send(door, "Open", {}, block("player", {0, 0, 3 * side}));
    engine.tick(70);
    EXPECT_TRUE(isAt(door, {-0.6f, 0, -0.6f * side}));
    door->close();
    engine.tick(70);
  }
}

TEST_F(Doors, OneCopiedInMidSwingGoesOnExactlyAsTheOriginal) {
  const Ref<SwingingDoor> door = world.spawn<SwingingDoor>();
  door->setPose({3, 1, 7}, yawPitchRoll(0.7f));
  door->wait = 0.5f;
  door->open();
  std::vector<Ref<SwingingDoor>> copies;
  for (int tick = 0; tick < 160; ++tick) {
    if (tick % 25 == 0) copies.push_back(copyByProperties(*door, world));
    engine.tick();
    for (const Ref<SwingingDoor>& copy : copies) {
      ASSERT_EQ(copy->position(), door->position()) << tick;
      ASSERT_EQ(copy->state(), door->state());
    }
  }
  EXPECT_EQ(door->state(), DoorState::Closed);
}

TEST_F(Movers, ALiftStopsAtAnyFloorCanBeHeldAndReturns) {
  const Ref<Mover> lift = watched<Mover>();
  lift->travel = {0, 4, 0};
  lift->mode = MoverMode::Return;
  send(lift, "MoveTo", 0.5f);
  engine.tick(31);
  lift->stop();
  engine.tick(100);
  EXPECT_TRUE(isAt(lift, {0, 1, 0}));
  lift->resume();
  engine.tick(300);
  EXPECT_EQ(log, (Log{"1 OnDepart", "161 OnArrive 0.5", "221 OnDepart", "281 OnArrive 0", "281 OnReachedStart"}));
  EXPECT_FALSE(lift->awake());
}

TEST_F(Movers, AShuttleGoesToAndFroUntold) {
  const Ref<Mover> shuttle = world.spawn<Mover>();
  const Ref<Counter> laps = world.spawn<Counter>();
  shuttle->travel = {1, 0, 0};
  shuttle->wait = 0.5f;
  shuttle->mode = MoverMode::Shuttle;
  world.connect(shuttle, laps, &Mover::onReachedStart, &Counter::increment);
  engine.tick(1200);
  EXPECT_EQ(laps->value, 10);
  EXPECT_EQ(shuttle->position(), Vec3(0));
}

TEST_F(Triggers, OneTellsOfEachVisitorAndOfTheFirstAndLast) {
  const Ref<Trigger> trigger = watched<Trigger>();
  const Ref<WorldObject> a = block("a", {9, 0, 0}), b = block("b", {-9, 0, 0});
  engine.tick();
  a->setPosition(Vec3(0));
  EXPECT_EQ(tickLog(), (Log{"2 OnEnter /a by a", "2 OnFirstEnter by a"}));
  b->setPosition(Vec3(0));
  EXPECT_EQ(tickLog(), Log{"3 OnEnter /b by b"});
  a->setPosition({9, 0, 0});
  EXPECT_EQ(tickLog(), Log{"4 OnExit /a by a"});
  trigger->disable();
  EXPECT_EQ(tickLog(), (Log{"5 OnExit /b by b", "5 OnLastExit by b"}));
  trigger->enable();
  EXPECT_EQ(tickLog(), (Log{"6 OnEnter /b by b", "6 OnFirstEnter by b"}));
  EXPECT_EQ(trigger->visitors(), std::vector{b});
  log.clear();
  b->destroy();
  engine.tick(2);
  EXPECT_THAT(log, testing::ElementsAre(testing::EndsWith("OnExit no object"), testing::EndsWith("OnLastExit")));
}

TEST_F(Triggers, OneChoosesByLayerNameAndClassAndIgnoresDoors) {
  const Ref<Trigger> byLayer = world.spawn<Trigger>(), byName = world.spawn<Trigger>(),
                     byClass = world.spawn<Trigger>();
  const Ref<Trigger> any = world.spawn<Trigger>();
  ASSERT_TRUE(setProperty(*byLayer, "collisionMask", 2));
  byName->filterName = "ORC*";
  byClass->filterClass = "Prop";
  const Ref<WorldObject> ghost = block("ghost", {9, 0, 0}), orc = block("orc chief", {9, 0, 0});
  const Ref<WorldObject> crate = world.spawn<Prop>(), door = world.spawn<SlidingDoor>();
  ASSERT_TRUE(setProperty(*ghost, "collisionLayers", 2));
  crate->setMass(0);
  engine.tick();
  for (const Ref<WorldObject>& each : {ghost, orc, crate, door}) each->setPosition({0.1f, 0, 0});
  engine.tick();
  EXPECT_EQ(byLayer->visitors(), std::vector{ghost});
  EXPECT_EQ(byName->visitors(), std::vector{orc});
  EXPECT_EQ(byClass->visitors(), std::vector{crate});
  EXPECT_EQ(any->visitors().size(), 3U);
}

TEST_F(Triggers, OneLoadedWithAVisitorInsideDoesNotGreetItAgain) {
  const Ref<Trigger> met = watched<Trigger>(), deserted = watched<Trigger>();
  deserted->setPosition({50, 0, 0});
  for (const Ref<Trigger>& each : {met, deserted}) ASSERT_TRUE(setProperty(*each, "visitorCount", 1));
  block("a", Vec3(0))->setVelocity({6, 0, 0});
  engine.tick(20);
  EXPECT_THAT(log, testing::ElementsAre("2 OnLastExit", testing::EndsWith("OnExit /a by a"),
                                        testing::EndsWith("OnLastExit by a")));
}

TEST_F(Props, OneFallsTellsHowHardItHitAndBreaksWhenThatIsTooHard) {
  const Ref<WorldObject> floor = block("floor", {0, -0.5f, 0}, {20, 1, 20});
  const Ref<Prop> crate = world.spawn<Prop>(), vase = watched<Prop>();
  crate->setPosition({0, 1.375f, 0});
  vase->setPosition({5, 1.375f, 0});
  vase->hitImpulse = 1000;
  vase->breakImpulse = 10;
  std::vector<float> hits;
  world.connect(crate, &Prop::onHit, [&](float impulse) { hits.push_back(impulse); });
  engine.tick(90);
  EXPECT_NEAR(hits.at(0), 10 * std::sqrt(2 * 9.81f), 6);
  EXPECT_TRUE(isAt(crate, {0, 0.375f, 0}, 0.03f));
  EXPECT_FALSE(vase);
  EXPECT_THAT(log, testing::ElementsAre(testing::EndsWith("OnBreak by floor")));

  send(crate, "AddImpulse", Vec3(0, 50, 0));
  engine.tick();
  EXPECT_NEAR(crate->velocity().y, 5, 0.2f);
}

TEST_F(Props, ADoorPushesOneAndALiftCarriesOne) {
  block("floor", {0, -0.5f, 0}, {20, 1, 20});
  const Ref<SlidingDoor> door = world.spawn<SlidingDoor>();
  const Ref<Mover> lift = world.spawn<Mover>();
  const Ref<Prop> pushed = world.spawn<Prop>(), lifted = world.spawn<Prop>();
  door->setPosition({0, 1.1f, 0});
  door->travel = {0, 0, -2};
  pushed->setPosition({0, 0.375f, -1});
  lift->setPosition({6, 0.1f, 0});
  lifted->setPosition({6, 0.575f, 0});
  engine.tick(200);
  door->open();
  lift->toEnd();
  engine.tick(200);
  EXPECT_LT(pushed->position().z, -2.35f);
  EXPECT_TRUE(isAt(lifted, {6, 3.575f, 0}, 0.05f));
}

}  // namespace
}  // namespace tercet::test
