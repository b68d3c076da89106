#include <map>
#include <set>

#include "random_shapes.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Logs "<name> <event> <other's name>", and then calls `when`, if it has one.
class Listener : public WorldObject {
 public:
  std::function<void(std::string_view event, Ref<WorldObject> other)> when;
  Contact last;

  explicit Listener(Log& log) : log_(log) {}
  void onContactBegin(const Contact& contact) override { report("begin", last = contact); }
  void onContactEnd(const Contact& contact) override { report("end", last = contact); }
  void onTriggerEnter(Ref<WorldObject> other) override { report("enter", {other}); }
  void onTriggerExit(Ref<WorldObject> other) override { report("exit", {other}); }

 private:
  void report(const char* event, const Contact& contact) {
    log_.push_back(name() + " " + event + " " + (contact.other ? contact.other->name() : "(gone)"));
    if (when) when(event, contact.other);
  }

  Log& log_;
};

const Collider kZone{.shape = Shape::box(Vec3(4)), .trigger = true};

class Contacts : public WorldFixture {
 protected:
  template <class T>
  static Ref<T> placed(Ref<T> made, const Collider& collider, Vec3 at) {
    made->setCollider(collider);
    made->setPosition(at);
    return made;
  }
  Ref<Listener> listener(std::string_view name, const Collider& collider, Vec3 at) {
    return placed(world.spawn<Listener>(name, log), collider, at);
  }
  Ref<WorldObject> deaf(std::string_view name, const Collider& collider, Vec3 at) {
    return placed(object(name), collider, at);
  }

  Log logOf(int ticks) {
    log.clear();
    engine.tick(ticks);
    return log;
  }
};

TEST_F(Contacts, BothHearOnceAsTheyMeetAndOnceAsTheyPart) {
  const auto wall = listener("wall", {Shape::box()}, Vec3(0));
  const auto ball = listener("ball", {Shape::sphere()}, {2.05f, 0.25f, 0});
  ball->setVelocity({-6, 0, 0});
  EXPECT_THAT(logOf(10), IsEmpty());
  EXPECT_THAT(logOf(1), ElementsAre("wall begin ball", "ball begin wall"));
  EXPECT_THAT(ball->last.point, isNear(0.5f, 0.25f, 0));
  EXPECT_THAT(ball->last.normal, isNear(1, 0, 0));
  EXPECT_THAT(wall->last.normal, isNear(-1, 0, 0));
  EXPECT_EQ(ball->last.impulse, 0);

  ball->setVelocity(Vec3(0));
  EXPECT_THAT(logOf(20), IsEmpty());
  ball->setVelocity({-6, 0, 0});
  EXPECT_THAT(logOf(19), IsEmpty());
  EXPECT_THAT(logOf(9), testing::UnorderedElementsAre("wall end ball", "ball end wall"));
}

TEST_F(Contacts, ATriggerNoticesWhatMovesButNotTheFloorOrOtherTriggers) {
  listener("zone", kZone, Vec3(0));
  deaf("floor", {Shape::box({50, 1, 50})}, {0, -1, 0});
  const auto sensor = deaf("sensor", kZone, {20, 3, 0});
  const auto ghost = deaf("ghost", {.shape = Shape::box(), .mask = 2}, {20, 1, 0});
  const auto walker = deaf("walker", {Shape::sphere()}, {20, 1, 0});
  EXPECT_THAT(logOf(2), IsEmpty());
  for (const auto& mover : {sensor, ghost, walker}) mover->setPosition({1, 1, 0});
  EXPECT_THAT(logOf(3), ElementsAre("zone enter walker"));
  walker->teleport({9, 1, 0});
  EXPECT_THAT(logOf(3), ElementsAre("zone exit walker"));
}

TEST_F(Contacts, AMovingTriggerNoticesWhatStandsStill) {
  const auto tank = object("tank");
  tank->attach(deaf("magnet", kZone, Vec3(0)));
  listener("coin", {Shape::sphere()}, {5, 0, 0});
  tank->setVelocity({6, 0, 0});
  EXPECT_THAT(logOf(120), ElementsAre("coin enter magnet", "coin exit magnet"));
}

TEST_F(Contacts, SwitchingATriggerOnOrOffAroundSomethingCounts) {
  const auto zone = listener("zone", {.trigger = true}, Vec3(0));
  const auto walker = deaf("walker", {Shape::sphere()}, {9, 0, 0});
  engine.tick();
  walker->setPosition(Vec3(0));
  EXPECT_THAT(logOf(3), IsEmpty());
  zone->setCollider(kZone);
  EXPECT_THAT(logOf(3), ElementsAre("zone enter walker"));
  zone->setShape(Shape::sphere(3));
  EXPECT_THAT(logOf(3), IsEmpty());
  zone->setCollider({Shape::box()});
  EXPECT_THAT(logOf(3), ElementsAre("zone exit walker", "zone begin walker"));
  zone->setShape({});
  EXPECT_THAT(logOf(3), ElementsAre("zone end walker"));
}

TEST_F(Contacts, AFastShellWithNoMassHitsThinWallsInTheOrderItMeetsThem) {
  deaf("far", {Shape::fromMesh(world.meshes().box({9, 9, 0.02f}))}, {0, 0, -6});
  deaf("near", {Shape::box({9, 9, 0.02f})}, {0, 0, -2});
  deaf("beam", {.shape = Shape::box({9, 9, 0.02f}), .trigger = true}, {0, 0, -4});
  engine.tick();
  const auto shell = listener("shell", {Shape::sphere(0.05f)}, Vec3(0));
  shell->setVelocity(kForward * 500.0f);
  EXPECT_THAT(logOf(1), ElementsAre("shell begin near", "shell end near", "shell enter beam", "shell exit beam",
                                    "shell begin far", "shell end far"));
  EXPECT_THAT(shell->last.point, isNear(0, 0, -5.99f));
  EXPECT_THAT(shell->last.normal, isNear(0, 0, 1));

  shell->setVelocity(Vec3(0));
  shell->teleport(Vec3(0));
  EXPECT_THAT(logOf(2), IsEmpty());
}

TEST_F(Contacts, AnObjectThatDestroysItselfInItsCallbackHearsNothingMore) {
  listener("near", {Shape::box({9, 9, 0.1f})}, {0, 0, -2});
  listener("far", {Shape::box({9, 9, 0.1f})}, {0, 0, -4});
  listener("last", {Shape::box({9, 9, 4})}, {0, 0, -8});
  const auto shell = listener("shell", {Shape::sphere(0.05f)}, Vec3(0));
  shell->setVelocity(kForward * 500.0f);
  shell->when = [&](auto, auto) { shell->destroy(); };
  EXPECT_THAT(logOf(3), ElementsAre("near begin shell", "shell begin near", "near end (gone)"));
}

TEST_F(Contacts, ABodyThatDestroysItselfAsItLandsOnTwoThingsHearsOfOne) {
  deaf("left", {Shape::box()}, {-0.5f, 0, 0});
  deaf("right", {Shape::box()}, {0.5f, 0, 0});
  const auto crate = listener("crate", {Shape::box()}, {0, 2, 0});
  crate->setMass(10);
  Contact landing;
  crate->when = [&](auto, auto) {
    landing = crate->last;
    crate->destroy();
  };
  EXPECT_THAT(logOf(60), ElementsAre("crate begin left"));
  EXPECT_THAT(landing.normal, isNear(kUp, 0.01f));
  EXPECT_NEAR(landing.point.y, 0.5f, 0.05f);
}

TEST_F(Contacts, ALandingBeginsWithTheWholeImpulseWhereverInATickItFalls) {
  deaf("floor", {Shape::box({9, 1, 9})}, {0, -0.5f, 0});
  for (int i = 0; i < 12; ++i) {
    const float drop = 1 + 0.013f * static_cast<float>(i);
    const auto crate = listener("crate", {Shape::box()}, {0, 0.5f + drop, 0});
    crate->setMass(10);
    EXPECT_THAT(logOf(60), ElementsAre("crate begin floor"));
    EXPECT_NEAR(crate->last.impulse, 10 * std::sqrt(2 * 9.81f * drop), 4) << drop;
    crate->destroy();
  }
}

TEST_F(Contacts, ABodyStaysInContactAndInATriggerWhileItSleeps) {
  const auto floor = deaf("floor", {Shape::box({9, 1, 9})}, {0, -0.5f, 0});
  deaf("zone", kZone, Vec3(0));
  const auto crate = listener("crate", {Shape::box()}, {0, 0.8f, 0});
  crate->setMass(1);
  EXPECT_THAT(logOf(300), ElementsAre("crate enter zone", "crate begin floor"));
  EXPECT_TRUE(crate->bodyAsleep());
  crate->wakeBody();
  EXPECT_THAT(logOf(5), IsEmpty());
  floor->destroy();
  EXPECT_THAT(logOf(120), ElementsAre("crate end (gone)", "crate exit zone"));
}

TEST_F(Contacts, ReparentingInATriggerCallbackGivesNoSecondEnterOrExit) {
  const auto zone = listener("zone", kZone, {1, 0, 0});
  const auto walker = deaf("walker", {Shape::sphere()}, {6, 0, 0});
  zone->setRotation(axisAngle(kUp, 0.3f));
  zone->when = [&](std::string_view event, Ref<WorldObject> other) {
    event == "enter" ? zone->attach(other, Keep::WorldPose) : other->detach();
  };
  walker->setVelocity({-6, 0, 0});
  EXPECT_THAT(logOf(50), ElementsAre("zone enter walker"));
  EXPECT_EQ(walker->parent(), zone);
  EXPECT_THAT(logOf(100), ElementsAre("zone exit walker"));
  EXPECT_EQ(walker->parent(), world.root());
}

TEST_F(Contacts, ANewObjectInADestroyedOnesPlaceIsANewContact) {
  listener("zone", kZone, Vec3(0));
  const auto visit = [&](const char* name) {
    const auto visitor = deaf(name, {Shape::sphere()}, Vec3(0));
    visitor->setVelocity({0.01f, 0, 0});
    return visitor;
  };
  const auto first = visit("first");
  EXPECT_THAT(logOf(2), ElementsAre("zone enter first"));
  const TickId late = world.everyTick([&](float) { first->destroy(); }, {.late = true});
  EXPECT_THAT(logOf(1), IsEmpty());
  world.cancel(late);
  visit("second");
  EXPECT_THAT(logOf(2), ElementsAre("zone exit (gone)", "zone enter second"));
}

TEST_F(Contacts, AHookThatThrowsLosesNoLaterCall) {
  const auto zone = listener("zone", kZone, Vec3(0));
  for (const char* name : {"a", "b"}) deaf(name, {Shape::sphere()}, Vec3(0))->setVelocity({0.01f, 0, 0});
  zone->when = [](auto, Ref<WorldObject> other) {
    if (other->name() == "a") throw std::runtime_error("from the game");
  };
  EXPECT_THROW(engine.tick(), std::runtime_error);
  EXPECT_THAT(logOf(2), ElementsAre("zone enter b"));
}

TEST_F(Contacts, WhatTriggersHaveBeenToldIsAlwaysWhatIsInThem) {
  Random random(11);
  std::vector<Ref<WorldObject>> visitors;
  std::map<Listener*, std::multiset<std::string>> told;
  int names = 0, calls = 0;
  for (int i = 0; i < 6; ++i) {
    const Vec3 place = random.between(Vec3(-2), Vec3(2));
    Listener* zone = listener("zone", {.shape = randomShape(random), .trigger = true}, place).get();
    told[zone] = {};
    zone->when = [&, zone](std::string_view event, Ref<WorldObject> other) {
      ++calls;
      if (event == "enter") told[zone].insert(other->name());
      if (event == "exit" && other) ASSERT_EQ(told[zone].erase(other->name()), 1u);
      if (other && random.chance(0.1f)) other->destroy();
    };
  }
  for (int tick = 0; tick < 400; ++tick) {
    std::erase(visitors, nullptr);
    if (visitors.size() < 25) {
      const Vec3 place = random.between(Vec3(-3), Vec3(3));
      visitors.push_back(deaf(std::to_string(++names), {randomShape(random, 4)}, place));
      visitors.back()->setVelocity(randomDirection(random));
    }
    const auto one = visitors[random.below(static_cast<std::uint32_t>(visitors.size()))];
    if (one != visitors.back()) one->setVelocity(random.chance(0.5f) ? Vec3(0) : -one->position() * 2.0f);
    if (random.chance(0.3f)) one->setTransform(randomPose(random, 3));
    engine.tick();
    for (auto& [zone, inside] : told) {
      std::erase_if(inside, [&](const std::string& name) { return !world.find(name); });
      std::multiset<std::string> expected;
      for (const auto& found : world.collision().overlap(zone->collider().shape, zone->transform()))
        expected.insert(found->name());
      ASSERT_EQ(inside, expected) << tick;
    }
  }
  EXPECT_GT(calls, 150);
}

}  // namespace
}  // namespace tercet::test
