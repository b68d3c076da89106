#include "reflect/delivery_log.h"

#include "edit_fixture.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

class Watching : public Edits {
 protected:
  // Of the latest delivery to that input. A step that was not fired inside the one before it begins with "later".
  Log whyOf(std::string_view input) const {
    const auto last = std::find_if(log.entries().rbegin(), log.entries().rend(),
                                   [&](const LoggedPtr& entry) { return entry->input == input; });
    Log steps;
    for (const LoggedPtr& step : chainOf(last == log.entries().rend() ? nullptr : *last))
      steps.push_back((step->cause && step->tie != LoggedDelivery::Tie::Direct ? "later " : "") + step->text());
    return steps;
  }

  DeliveryLog log{WorldState::of(world).events, WorldState::of(world).tick};
  Ref<Relay> relay = world.spawn<Relay>("relay");
  Ref<SlidingDoor> gate = world.spawn<SlidingDoor>("gate");
};

TEST_F(Watching, AChainLeadsThroughDelaysLambdasTimersAndDoors) {
  const Ref<Switch> lever = world.spawn<Switch>("lever");
  const Ref<Timer> fuse = world.spawn<Timer>("fuse");
  const Ref<Counter> score = world.spawn<Counter>("score");
  fuse->interval = 0.1f;
  fuse->repeats = false;
  fuse->disable();
  world.connect(lever, "relay", "OnPressed", "Trigger", {.delay = 0.2f});
  world.connect(relay, "OnTrigger", [fuse] { fuse->enable(); });
  world.connect(fuse, gate, "OnTimer", "Open");
  world.connect(gate, score, "OnOpened", "Add", {.parameter = 5});
  engine.tick(3);
  apply(edit::Fire{idOf(lever), "Press"});
  engine.tick(150);
  EXPECT_THAT(whyOf("Add"),
              ElementsAre("by hand -> lever Press", "lever OnPressed -> relay Trigger", "relay OnTrigger -> a function",
                          "later fuse OnTimer -> gate Open", "later gate OnOpened -> score Add 5"));
}

TEST_F(Watching, ATriggerLeadsBackToWhatMovedItsVisitor) {
  const Ref<Trigger> porch = world.spawn<Trigger>("porch");
  const Ref<WorldObject> ball = world.spawn("ball");
  porch->setPosition({10, 0, 0});
  ball->setPosition({20, 0, 0});
  ball->setShape(Shape::sphere());
  world.connect(relay, ball, "OnTrigger", "Teleport", {.parameter = Vec3(10, 0, 0)});
  world.connect(porch, gate, "OnFirstEnter", "Open");
  relay->trigger();
  engine.tick(3);
  EXPECT_THAT(whyOf("Open"),
              ElementsAre("relay OnTrigger -> ball Teleport (10, 0, 0)", "later porch OnFirstEnter -> gate Open"));
  EXPECT_EQ(log.entries().back()->activator.title, "ball");
}

TEST_F(Watching, AnEndlessLoopKeepsItsFirstCauseInBoundedMemory) {
  const ConnectionId loop = world.connect(relay, relay, "OnTrigger", "Trigger", {.delay = 0.001f});
  for (int i = 0; i < 15; ++i) world.connect(relay, "nobody", "OnTrigger", "Hide");
  ASSERT_TRUE(world.send(relay, "Trigger"));
  engine.tick(300);
  EXPECT_EQ(log.entries().size(), kLoggedDeliveries);
  EXPECT_EQ(log.lastFired(loop), world.tick());
  EXPECT_FALSE(log.entries().back()->arrived);

  const std::vector<LoggedPtr> chain = chainOf(log.entries().back());
  EXPECT_LE(chain.size(), kLongestChain);
  EXPECT_EQ(chain[0]->text(), "code -> relay Trigger");
  std::uint64_t steps = 0;
  for (const LoggedPtr& step : chain) steps += 1 + step->stepsLeftOut;
  EXPECT_EQ(steps, 301u);
}

TEST_F(Watching, ABreakpointIsHitWithOrWithoutAConnection) {
  const Breakpoint opening{gate, classOf(*gate).output("OnOpen")};
  log.setRecording(false);
  log.setBreakpoint(opening, true);
  world.connect(relay, gate, "OnTrigger", "Open", {.delay = 0.05f});
  relay->trigger();
  engine.tick(2);
  EXPECT_FALSE(log.takeHit());
  engine.tick();
  EXPECT_EQ(log.takeHit(), opening);
  EXPECT_FALSE(log.takeHit());
  EXPECT_TRUE(log.entries().empty());

  log.setBreakpoint(opening, false);
  gate->onOpen.fire();
  EXPECT_FALSE(log.takeHit());
}

TEST_F(Watching, ChangesNoHash) {
  Engine other = freshEngine();
  other.world().spawn<Relay>("relay");
  other.world().spawn<SlidingDoor>("gate");
  for (World* each : {&world, &other.world()}) {
    each->connect(each->find("relay"), "gate", "OnStart", "Open", {.delay = 0.1f});
    each->connect(each->find("gate"), "!self", "OnOpen", "Close", {.delay = 0.1f});
  }
  for (const OutputView& output : classOf(*gate).outputs()) log.setBreakpoint({gate, &output}, true);
  for (int i = 0; i < 30; ++i) {
    engine.tick();
    other.tick();
    ASSERT_EQ(world.hash(), other.world().hash());
  }
  EXPECT_EQ(log.entries().size(), 2u);
}

TEST_F(Edits, ALogMayOutliveItsWorld) {
  std::optional<Engine> brief = freshEngine();
  const DeliveryLog log(WorldState::of(brief->world()).events, WorldState::of(brief->world()).tick);
  ASSERT_TRUE(brief->world().send(brief->world().camera(), "Hide"));
  brief->tick();
  EXPECT_EQ(log.entries().size(), 1u);
  brief.reset();
  EXPECT_TRUE(log.entries().empty());
}

}  // namespace
}  // namespace tercet::test
