#include "support/world_fixture.h"

namespace tercet::test {
namespace {

class Ticks : public WorldFixture {
 protected:
  std::function<void(float)> logs(const char* line) {
    return [this, line](float) { log.emplace_back(line); };
  }

  // The counts of the second tick from now, when what has just been changed has been sent.
  TickStats settledStats() {
    engine.tick(2);
    return world.tickStats();
  }
};

TEST_F(Ticks, AreCountedFromOne) {
  world.everyTick([&](float seconds) { log.push_back(std::to_string(world.tick()) + " " + std::to_string(seconds)); });
  EXPECT_EQ(tickLog(), Log{"1 0.016667"});
  engine.tick(29);
  EXPECT_EQ(world.time(), 0.5);
}

TEST_F(Ticks, UpdateParentsFirstAndOtherwiseInSpawnOrder) {
  const Ref<Probe> gone = probe("gone"), a = probe("a"), b = probe("b"), c = probe("c");
  gone->destroy();
  engine.tick();
  probe("in the first slot");
  EXPECT_EQ(tickLog(), (Log{"update a", "update b", "update c", "update in the first slot"}));
  object("between", c)->attach(a);
  EXPECT_EQ(tickLog(), (Log{"update c", "update a", "update b", "update in the first slot"}));
}

TEST_F(Ticks, UpdateNothingSpawnedOrDestroyedEarlierInTheTick) {
  const Ref<Probe> first = probe("first"), second = probe("second");
  first->whenUpdated = [&] {
    second->destroy();
    probe("new")->attach(first);
  };
  EXPECT_EQ(tickLog(), (Log{"update first", "destroy second", "free second"}));
  first->whenUpdated = nullptr;
  EXPECT_EQ(tickLog(), (Log{"update new", "update first"}));
}

TEST_F(Ticks, UpdateEachObjectOnceHoweverTheTreeChanges) {
  const Ref<Probe> a = probe("a"), b = probe("b"), c = probe("c");
  a->whenUpdated = [&] { c->attach(b); };
  b->whenUpdated = [&] { b->attach(a); };
  EXPECT_EQ(tickLog(), (Log{"update a", "update c", "update b"}));
}

TEST_F(Ticks, ASleeperKeepsItsPlaceInTheOrderAndItsChildrenStayAwake) {
  const Ref<Probe> a = probe("a");
  probe("b");
  probe("child", a);
  a->setAwake(false);
  EXPECT_EQ(tickLog(), (Log{"update b", "update child"}));
  for (const bool awake : {true, false, true, true}) a->setAwake(awake);
  EXPECT_EQ(tickLog(), (Log{"update a", "update b", "update child"}));
}

TEST_F(Ticks, RunFunctionsThenUpdatesThenMotionThenLateFunctions) {
  const Ref<Probe> body = probe("body");
  body->setVelocity({60, 0, 0});
  body->whenUpdated = [&] { EXPECT_EQ(body->position().x, 0); };
  world.everyTick([&](float) { EXPECT_FLOAT_EQ(body->position().x, 1); }, {.late = true});
  world.everyTick(logs("late"), {.late = true});
  world.everyTick(logs("first"));
  world.everyTick(logs("second"));
  EXPECT_EQ(tickLog(), (Log{"first", "second", "update body", "late"}));
}

TEST_F(Ticks, AFunctionMayAddAndCancelOthersAndItself) {
  TickId self{}, victim{};
  self = world.everyTick([&](float) {
    world.cancel(self);
    world.cancel(victim);
    world.cancel(world.everyTick(logs("never")));
    world.everyTick(logs("added"), {.late = true});
    log.emplace_back("once");
  });
  victim = world.everyTick(logs("victim"));
  EXPECT_EQ(tickLog(), Log{"once"});
  world.cancel(victim);
  EXPECT_EQ(tickLog(), Log{"added"});
}

TEST_F(Ticks, AFunctionEndsWithItsOwnerAndLetsGoOfWhatItCaptured) {
  const Ref<WorldObject> owner = object();
  const auto captured = std::make_shared<int>(0);
  world.everyTick([&](float) { owner->destroy(); }, {.owner = owner});
  world.everyTick([captured](float) { ++*captured; }, {.owner = owner});
  engine.tick(2);
  EXPECT_EQ(*captured, 0);
  EXPECT_EQ(captured.use_count(), 1);
}

TEST_F(Ticks, WhatAFunctionCapturedMayCancelAnotherAsItGoes) {
  TickId follower{};
  std::shared_ptr<void> guard(nullptr, [&](void*) { world.cancel(follower); });
  const TickId leader = world.everyTick([guard = std::move(guard)](float) {});
  follower = world.everyTick(logs("follower"));
  engine.tick();
  world.cancel(leader);
  EXPECT_EQ(tickLog(), Log{});
}

TEST(Bodies, FollowTheSamePathAtAnyTickRate) {
  for (const int rate : {15, 60, 240}) {
    Engine engine = Engine::create({.tickRate = static_cast<double>(rate), .backend = Backend::Null}).value();
    const Ref<WorldObject> shell = engine.world().spawn();
    shell->setRotation(yawPitchRoll(0, 1));
    shell->setVelocity({3, 10, 0});
    shell->setAcceleration({0, -10, 0});
    shell->setAngularVelocity({0, kPi / 2, 0});
    engine.tick(rate);
    EXPECT_THAT(shell->position(), isNear(3, 5, 0)) << rate;
    EXPECT_THAT(shell->velocity(), isNear(3, 0, 0)) << rate;
    EXPECT_THAT(shell->rotation(), isNear(yawPitchRoll(kPi / 2, 1))) << rate;
  }
}

TEST_F(Ticks, StoppingOneBodyLeavesTheOthersMovingInTheirParentsSpace) {
  const Ref<WorldObject> stopped = object(), parent = object(), moving = object("", parent);
  parent->setRotation(yawPitchRoll(kPi / 2));
  stopped->setVelocity(kUp);
  moving->setVelocity(kRight);
  stopped->setVelocity(Vec3(0));
  engine.tick(60);
  EXPECT_EQ(stopped->position(), Vec3(0));
  EXPECT_THAT(moving->worldPosition(), isNear(kForward));
}

TEST_F(Ticks, IdleObjectsAreNeitherVisitedNorSent) {
  for (int i = 0; i < 10000; ++i) object()->setMesh(world.meshes().box());
  const TickStats stats = settledStats();
  EXPECT_EQ(stats.objectsVisited, 0U);
  EXPECT_EQ(stats.objectRecords, 0U);
  EXPECT_EQ(stats.packetBytes, 0U);
}

TEST_F(Ticks, SettingWhatIsAlreadyThereSendsNothing) {
  const Ref<WorldObject> parent = object(), idle = object("", parent);
  world.everyTick([&](float) {
    idle->setTransform({kUp, yawPitchRoll(1), Vec3(2)});
    idle->setMesh(world.meshes().box());
    idle->setColor({1, 0, 0});
    idle->setVisible(false);
    idle->setLayers(2);
    idle->setVelocity(Vec3(0));
    parent->attach(idle);
  });
  EXPECT_EQ(settledStats().objectRecords, 0U);
}

TEST_F(Ticks, AMovingTreeSendsItsRootAloneAndOnce) {
  const Ref<WorldObject> top = object();
  for (int i = 0; i < 100; ++i) object("", object("", top))->setMesh(world.meshes().box());
  world.everyTick([&](float) {
    top->move(kRight);
    top->rotate(kUp, 0.1f);
  });
  const TickStats stats = settledStats();
  EXPECT_EQ(stats.objectRecords, 1U);
  EXPECT_EQ(stats.objectsVisited, 1U);
}

TEST_F(Ticks, AStoppedBodyAndASleeperCostNothing) {
  const Ref<Probe> body = probe("body");
  body->setVelocity(kUp);
  EXPECT_EQ(settledStats().objectRecords, 2U);  // its pose and its velocity
  body->setVelocity(Vec3(0));
  EXPECT_EQ(settledStats().objectsVisited, 1U);
  body->setAwake(false);
  EXPECT_EQ(settledStats().objectsVisited, 0U);
}

}  // namespace
}  // namespace tercet::test
