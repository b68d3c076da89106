// What a load does to code, and to the Refs that code holds.
#include "saving/skirmish.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using Lambdas = Saving;

class Bell : public Node {
 public:
  Output<int> onRing;
  int heard = 0, ticks = 0;

  Bell() {
    world().connect(Ref<Bell>(this), &Bell::onRing, [this](int times) { heard += times; }, {.delay = 0.1f, .times = 2});
  }
  void onSpawn() override { start(); }
  void onLoad() override { start(); }
  void start() {
    world().everyTick([this](float) { ++ticks; }, {.owner = this});
  }

  static void reflect(Class<Bell>& c) {
    c.property("heard", &Bell::heard).property("ticks", &Bell::ticks).output("OnRing", &Bell::onRing);
  }
};

class Belfry : public Node {
 public:
  Ref<Bell> bell = world().spawn<Bell>();
  static void reflect(Class<Belfry>& c) { c.name("belfry"); }
};

TEST_F(Lambdas, ThoseOfAConstructorKeepTheirCountsAndDeliveries) {
  world.spawn<Belfry>("belfry")->bell->onRing.fire(5);
  engine.tick(2);
  saveGame(world, file);
  load(other);
  const Ref<Bell> bell = other.find<Belfry>("belfry")->bell;
  otherEngine.tick(3);
  EXPECT_EQ(bell->heard, 0);
  otherEngine.tick();
  EXPECT_EQ(bell->heard, 5);
  bell->onRing.fire(10);
  bell->onRing.fire(100);
  otherEngine.tick(10);
  EXPECT_EQ(bell->heard, 15);
  EXPECT_EQ(bell->ticks, 16);
}

TEST_F(Lambdas, ThoseOfTheSetUpComeBackWithTheObjectsThatTheyName) {
  const Ref<Gunner> hero = world.spawn<Gunner>("hero");
  Gunner& same = *hero;
  std::vector<int> heard;
  int ticks = 0;
  world.connect(hero, &Gunner::onHurt, [&](int) { heard.push_back(same.health); });
  world.everyTick([&](float) { ++ticks; }, {.owner = hero});
  engine.tick();
  saveGame(world, file);
  hero->destroy();
  engine.tick(2);
  const Ref<Gunner> stranger = world.spawn<Gunner>();
  ASSERT_EQ(ticks, 1);

  load(world);
  EXPECT_FALSE(stranger);
  ASSERT_EQ(hero.get(), &same);
  hero->hurt(2);
  engine.tick();
  EXPECT_THAT(heard, testing::ElementsAre(4));
  EXPECT_EQ(ticks, 2);

  hero->destroy();
  for (int i = 0; i < 3; ++i, engine.tick()) {
    world.spawn<Gunner>()->destroy();
    EXPECT_FALSE(stranger);
  }
}

TEST_F(Lambdas, OneOfTheSetUpThatHadEndedStaysEnded) {
  int calls = 0;
  const auto setUp = [&](World& each) {
    const Ref<Relay> relay = each.spawn<Relay>("relay");
    each.connect(relay, &Relay::onTrigger, [&] { calls += 100; }, {.times = 1});
    relay->trigger();
    return each.everyTick([&](float) { ++calls; });
  };
  const TickId counting = setUp(world);
  engine.tick();
  world.cancel(counting);
  saveGame(world, file);
  setUp(other);
  load(other);
  other.find<Relay>("relay")->trigger();
  otherEngine.tick(2);
  EXPECT_EQ(calls, 101);
}

TEST_F(Lambdas, ThoseMadeInPlayEndWithAWarning) {
  const Ref<Relay> relay = world.spawn<Relay>("relay");
  int calls = 0;
  engine.tick();
  world.everyTick([&](float) { ++calls; });
  world.after(0.05f, [&] { ++calls; });
  world.connect(relay, &Relay::onTrigger, [&] { ++calls; });
  saveGame(world, file);
  load(world);
  relay->trigger();
  engine.tick(5);
  EXPECT_EQ(calls, 0);
  EXPECT_THAT(takeWarnings(),
              testing::AllOf(HasSubstr(R"("relay" (relay): a connection to a lambda)"),
                             HasSubstr("everyTick() is lost"), HasSubstr("after() or every() is lost")));
}

TEST_F(Lambdas, InATickSavingAndLoadingWaitForItsEnd) {
  const Ref<Counter> count = world.spawn<Counter>();
  std::vector<std::string> log;
  world.everyTick([&](float) {
    if (world.tick() == 2)
      saveGame(world, file,
               {.done = [&](const Result<void>& written) { log.emplace_back(written ? "saved" : "failed"); }});
    if (world.tick() == 4) load(world);
    count->increment();
    log.push_back(std::to_string(count->value));
  });
  engine.tick(5);
  EXPECT_THAT(log, testing::ElementsAre("1", "2", "saved", "3", "4", "3"));
}

}  // namespace
}  // namespace tercet::test
