#include <stdexcept>

#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using Lifetime = WorldFixture;

// Runs one function in its constructor and another in onSpawn().
struct Newborn : WorldObject {
  using Step = std::function<void(WorldObject&)>;
  explicit Newborn(const Step& constructing, Step spawned = {}) : whenSpawned(std::move(spawned)) {
    if (constructing) constructing(*this);
  }
  void onSpawn() override {
    if (whenSpawned) whenSpawned(*this);
  }
  Step whenSpawned;
};

TEST_F(Lifetime, ARefTestsFalseAtOnceButWorksUntilTheTickEnds) {
  const Ref<WorldObject> tank = object("tank"), turret = object("turret", tank);
  tank->destroy();
  tank->destroy();
  EXPECT_FALSE(turret);
  EXPECT_EQ(turret.get(), nullptr);
  EXPECT_TRUE(turret->destroyed());
  EXPECT_EQ(turret->path(), "/tank/turret");
  EXPECT_EQ(world.objectCount(), kRootAndCamera);
  engine.tick();
  EXPECT_DEATH(turret->name(), "after its object had been destroyed");
}

TEST_F(Lifetime, AReusedSlotInheritsNothing) {
  const Ref<Probe> old = probe("old");
  old->setTransform({kUp, yawPitchRoll(1), Vec3(2)});
  old->setVelocity(kUp);
  old->setMesh(world.meshes().box());
  old->setLayers(4);
  old->setVisible(false);
  old->destroy();
  engine.tick();

  const Ref<WorldObject> heir = object();
  ASSERT_EQ(std::hash<Ref<Spatial>>()(heir), std::hash<Ref<Spatial>>()(old));
  engine.tick();
  EXPECT_EQ(old.get(), nullptr);
  EXPECT_NE(old, heir);
  EXPECT_EQ(heir->worldMatrix(), Mat4(1));
  EXPECT_EQ(heir->name(), "");
  EXPECT_EQ(heir->renderer(), MeshRenderer{});
  EXPECT_EQ(heir->layers(), kParentLayers);
  EXPECT_TRUE(heir->visible());
  engine.tick();
  EXPECT_EQ(world.tickStats().objectsVisited, 0U);
}

TEST_F(Lifetime, RefsOfWorldsThatGrowSideBySideOrOneAfterAnotherNameTheirOwnObjectsAndHashAlike) {
  std::vector<Ref<WorldObject>> mine;
  for (int round = 0; round < 2; ++round) {
    Engine other = Engine::create({.backend = Backend::Null}).value();
    for (std::size_t i = 0; i < 3000; ++i) {
      if (round == 0) mine.push_back(object(std::to_string(i)));
      const Ref<WorldObject> theirs = other.world().spawn("theirs");
      ASSERT_EQ(mine[i]->name(), std::to_string(i));
      ASSERT_EQ(&theirs->world(), &other.world());
      ASSERT_NE(mine[i], theirs);
      ASSERT_EQ(std::hash<Ref<WorldObject>>()(mine[i]), kRootAndCamera + i);
      ASSERT_EQ(std::hash<Ref<WorldObject>>()(theirs), kRootAndCamera + i);
    }
  }
}

TEST_F(Lifetime, ARefIsCastByItsObjectsClass) {
  const Ref<Spatial> any = probe("a");
  EXPECT_EQ(any.as<Probe>(), any);
  EXPECT_EQ(any.as<Camera>(), nullptr);
}

TEST_F(Lifetime, BrokenRulesStopTheProgramWithAMessage) {
  const Ref<WorldObject> top = object("top"), below = object("below", top);
  EXPECT_DEATH(Ref<Node>()->name(), "an empty Ref");
  EXPECT_DEATH(top->attach(top), "its own ancestor");
  EXPECT_DEATH(below->attach(top), "cannot attach /top to /top/below");
  EXPECT_DEATH(below->attach(world.root()), "its own ancestor");
  EXPECT_DEATH(world.root()->destroy(), "root cannot be destroyed");
  EXPECT_DEATH(Node(), "make it with World::spawn");
  EXPECT_DEATH(world.spawn<Newborn>("", [](WorldObject&) { const Node member; }), "make it with World::spawn");
  world.everyTick([&](float) { engine.tick(); });
  EXPECT_DEATH(engine.tick(), "from inside a tick");
}

TEST_F(Lifetime, EveryHookOfATreeRunsBeforeItsFirstDestructor) {
  const Ref<Probe> parent = probe("parent");
  probe("child", parent);
  parent->destroy();
  EXPECT_EQ(log, Log{});
  EXPECT_EQ(tickLog(), (Log{"destroy parent", "destroy child", "free parent", "free child"}));
}

TEST_F(Lifetime, AConstructorThatThrowsLeavesNothingBehind) {
  Ref<WorldObject> escaped;
  const auto build = [&](WorldObject& self) {
    escaped = &self;
    self.setVelocity(kUp);
    self.attach(world.camera());
    probe("part", escaped);
    world.everyTick([&](float) { log.emplace_back("ticked"); }, {.owner = escaped});
    throw std::runtime_error("no");
  };
  const Ref<Camera> camera = world.camera();
  EXPECT_THROW(world.spawn<Newborn>("broken", build), std::runtime_error);
  EXPECT_FALSE(escaped);
  EXPECT_FALSE(world.find("broken"));
  EXPECT_EQ(camera->parent(), world.root());
  EXPECT_EQ(tickLog(), (Log{"destroy part", "free part"}));
  engine.tick();
  EXPECT_EQ(world.objectCount(), kRootAndCamera);
  EXPECT_EQ(world.tickStats().objectsVisited, 0U);
  EXPECT_TRUE(world.spawn<Newborn>("sound", nullptr));
}

TEST_F(Lifetime, AHookThatThrowsIsNotRunAgainAndTheNextTickFinishesTheWork) {
  const Ref<Probe> parent = probe("parent");
  probe("child", parent);
  parent->whenDestroyed = [] { throw std::runtime_error("no"); };
  parent->destroy();
  EXPECT_THROW(engine.tick(), std::runtime_error);
  EXPECT_EQ(tickLog(), (Log{"destroy child", "free parent", "free child"}));
}

TEST_F(Lifetime, WhatJoinsADestroyedObjectGoesWithItAndNothingLeavesOne) {
  const Ref<WorldObject> parent = object(), child = object("", parent), late = object();
  parent->destroy();
  parent->attach(late);
  child->detach();
  EXPECT_FALSE(late);
  engine.tick();
  EXPECT_EQ(world.root()->children().size(), 1U);
}

TEST_F(Lifetime, TheEndOfTheWorldRunsDestructorsAndNoHooks) {
  {
    Engine other = Engine::create({.backend = Backend::Null}).value();
    World& ending = other.world();
    ending.spawn<Probe>("last", log)->whenFreed = [&] {
      ending.camera()->attach(ending.spawn<Probe>("after the last", log));
    };
  }
  EXPECT_EQ(log, (Log{"free last", "free after the last"}));
}

class AnyCallback : public WorldFixture, public testing::WithParamInterface<std::string> {
 protected:
  // Has `act` called once, with an object of its own, from the callback under test.
  void callFromCallback(const Newborn::Step& act) {
    const std::string& callback = GetParam();
    if (callback == "constructor") world.spawn<Newborn>("", act);
    if (callback == "onSpawn") world.spawn<Newborn>("", nullptr, act);
    const Ref<Probe> self = probe("self");
    const auto call = [act, &self = *self] { act(self); };
    if (callback == "update") self->whenUpdated = call;
    if (callback == "onDestroy") self->whenDestroyed = call;
    if (callback == "destructor") self->whenFreed = call;
    if (callback.ends_with("Tick")) world.everyTick([call](float) { call(); }, {self, callback == "lateTick"});
    engine.tick();
    if (self) self->destroy();
    engine.tick();
  }
};

TEST_P(AnyCallback, MaySpawnReparentAndDestroyAnythingItselfIncluded) {
  const Ref<WorldObject> shelf = object("shelf"), moved = object("moved");
  const Ref<Probe> victim = probe("victim");
  callFromCallback([&](WorldObject& self) {
    for (int i = 0; i < 1500; ++i) object("spawned", shelf)->setMesh(world.meshes().box());
    shelf->attach(moved, Keep::WorldPose);
    victim->destroy();
    self.attach(probe("passenger"));
    shelf->attach(&self);
    self.setName("renamed");
    self.setVelocity(kUp);
    self.destroy();
  });
  engine.tick();
  EXPECT_EQ(moved->path(), "/shelf/moved");
  EXPECT_EQ(shelf->children().size(), 1501U);
  EXPECT_EQ(world.objectCount(), kRootAndCamera + 1502);
  EXPECT_FALSE(world.find("renamed"));
  for (const char* line : {"destroy victim", "free victim", "destroy passenger", "free passenger"}) {
    EXPECT_EQ(std::ranges::count(log, line), 1) << line;
  }
  EXPECT_EQ(world.tickStats().objectsVisited, 0U);
  EXPECT_EQ(engine.draw().visibleObjects, 1500U);
}

INSTANTIATE_TEST_SUITE_P(Lifetime, AnyCallback,
                         testing::Values("constructor", "onSpawn", "update", "onDestroy", "destructor", "earlyTick",
                                         "lateTick"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace tercet::test
