#include <atomic>
#include <cstdlib>

#include "reflect/wired.h"

namespace {

std::atomic<std::size_t> allocations = 0;

void* counted(std::size_t size) noexcept {
  ++allocations;
  return std::malloc(std::max<std::size_t>(size, 1));
}

}  // namespace

void* operator new(std::size_t size) {
  if (void* memory = counted(size)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace tercet::test {
namespace {

using testing::HasSubstr;
using Queue = Wired;

TEST_F(Queue, DelaysRoundToTheNearestTickAndToAtLeastOne) {
  std::vector<std::uint64_t> ticks;
  for (const float delay : {0.0f, 0.0001f, 0.024f, 0.026f, 0.5f, 3e38f}) {
    world.connect(a, &Pin::onPing, [&] { ticks.push_back(world.tick()); }, {.delay = delay});
  }
  world.everyTick([&](float) {
    if (world.tick() == 10) a->onPing.fire();
  });
  engine.tick(100);
  EXPECT_EQ(ticks, (std::vector<std::uint64_t>{10, 11, 11, 12, 40}));
}

TEST_F(Queue, OrderIsByDueTickAndThenAsWrittenWhateverIsCancelled) {
  struct Expected {
    std::uint64_t due;
    int firing, connection;
    bool operator==(const Expected&) const = default;
  };
  Random random(5);
  std::vector<Expected> expected, delivered;
  std::vector<std::pair<ConnectionId, std::uint32_t>> made;
  for (int i = 0; i < 8; ++i) {
    const std::uint32_t ticks = i < 2 ? 0 : random.below(9);
    const auto note = [&, i](int firing) { delivered.push_back({world.tick(), firing, i}); };
    made.emplace_back(world.connect(a, &Pin::onNumber, note, {.delay = static_cast<float>(ticks) / 60}), ticks);
  }
  for (int firing = 0; firing < 300; ++firing) {
    a->onNumber.fire(firing);
    for (int i = 0; i < 8; ++i) expected.push_back({world.tick() + std::max(1U, made[i].second), firing, i});
    if (const auto cancelled = static_cast<int>(random.below(16)); cancelled < 8) {
      world.cancelDeliveries(made[cancelled].first);
      std::erase_if(expected, [&](const Expected& e) { return e.connection == cancelled && e.due > world.tick(); });
    }
    engine.tick(static_cast<int>(random.below(2)));
  }
  engine.tick(10);
  std::ranges::sort(expected, {}, [](const Expected& e) { return std::tuple(e.due, e.firing, e.connection); });
  EXPECT_GT(delivered.size(), 1000U);
  EXPECT_TRUE(delivered == expected);
}

TEST_F(Queue, ItRunsAfterUpdatesAndBeforeLateFunctionsWhoseEventsWaitATick) {
  world.connect(a, b, "OnPing", "Ping");
  world.connect(a, c, "OnNumber", "Number");
  probe("p")->whenUpdated = [&] { a->onPing.fire(); };
  world.everyTick(
      [&](float) {
        log.emplace_back("late");
        a->onNumber.fire(static_cast<int>(world.tick()));
      },
      {.late = true});
  EXPECT_EQ(tickLog(), (Log{"update p", "b", "late"}));
  EXPECT_EQ(tickLog(), (Log{"update p", "c 1", "b", "late"}));
}

TEST_F(Queue, ADestroyedSourceStillDeliversAndADestroyedTargetGetsNothing) {
  world.connect(a, b, "OnPing", "Ping", {.delay = 0.05f});
  world.connect(a, c, "OnPing", "Ping", {.delay = 0.05f});
  world.connect(a, "!self", "OnPing", "Ping", {.delay = 0.05f});
  world.connect(a, b, "OnText", "Text");
  a->onPing.fire();
  a->destroy();
  c->destroy();
  EXPECT_EQ(tickLog(), Log{});
  for (const char* heir : {"new", "newer"}) EXPECT_TRUE(world.connections(pin(heir)).empty());
  EXPECT_EQ(tickLog(), Log{"b \"bye\""});
  EXPECT_EQ(tickLog(), Log{"b"});
}

TEST_F(Queue, AnInputMayDestroySpawnRenameAndConnect) {
  for (const Ref<Pin>& each : {a, b, c}) each->setName("same");
  a->whenPinged = [&] {
    a->destroy();
    b->destroy();
    c->setName("renamed");
    for (int i = 0; i < 100; ++i) world.connect(c, pin("same"), "OnPing", "Pass");
    c->onPing.fire();
  };
  ASSERT_TRUE(world.send("same", "Ping"));
  EXPECT_EQ(tickLog(), (Log{"same", "renamed"}));
  EXPECT_EQ(world.tickStats().deliveries, 102U);
}

TEST_F(Queue, AfterAnInputThrowsTheRestAreDeliveredInTheNextTick) {
  world.connect(a, b, "OnPing", "Ping");
  world.connect(a, c, "OnPing", "Ping");
  b->whenPinged = [] { throw std::runtime_error("from an input"); };
  a->onPing.fire(a);
  EXPECT_THROW(engine.tick(), std::runtime_error);
  EXPECT_FALSE(world.activator());
  EXPECT_EQ(tickLog(), Log{"c"});
}

TEST_F(Queue, ALoopIsCutWithOneMessageThatShowsIt) {
  world.connect(c, a, "OnPing", "Pass");
  world.connect(a, b, "OnPing", "Pass");
  world.connect(b, "a", "OnPing", "Pass");
  c->onPing.fire();
  EXPECT_EQ(warningsOfTick(),
            "warning: a loop was cut after 1000 deliveries in tick 1; give one of its connections a delay: "
            R"("b" (pin) OnPing -> "a" Pass, then "a" (pin) OnPing -> "b" (pin) Pass)"
            "\n");
  EXPECT_EQ(world.tickStats().deliveries, kLoopLimit);
  EXPECT_TRUE(world.waitingDeliveries().empty());
  c->onPing.fire();
  EXPECT_EQ(warningsOfTick(), "");
}

TEST_F(Queue, ALoopThroughSendIsCutToo) {
  a->whenPinged = [&] { ASSERT_TRUE(world.send(a, "Ping")); };
  a->whenPinged();
  EXPECT_THAT(warningsOfTick(), HasSubstr(R"(code -> "a" (pin) Ping)"));
  EXPECT_EQ(log.size(), kLoopLimit);
}

TEST_F(Queue, ALoopThatBranchesIsCutAtTheLimitForATick) {
  for (int i = 0; i < 100; ++i) world.connect(a, a, "OnPing", "Pass");
  a->onPing.fire();
  const std::string warnings = warningsOfTick();
  EXPECT_THAT(warnings, HasSubstr(R"(and the rest were cut: "a" (pin) OnPing -> "a" (pin) Pass)"));
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 1);
  EXPECT_LE(world.tickStats().deliveries, kChainedDeliveryLimit);
  EXPECT_TRUE(world.waitingDeliveries().empty());
}

TEST_F(Queue, NeitherWidthNorLengthNorALoopWithADelayIsCut) {
  int calls = 0;
  world.connect(a, b, "OnPing", "Pass");
  world.connect(b, &Pin::onPing, [&] { ++calls; });
  for (int i = 0; i < 100000; ++i) a->onPing.fire();

  Ref<Pin> last = c;
  for (int i = 0; i < 2500; ++i) {
    const Ref<Pin> next = pin({});
    world.connect(std::exchange(last, next), next, "OnPing", "Pass");
  }
  world.connect(last, a, "OnPing", "Ping");
  world.connect(last, c, "OnPing", "Pass", {.delay = 0.001f});
  c->onPing.fire();
  EXPECT_EQ(warningsOfTick(), "");
  EXPECT_EQ(calls, 100000);
  EXPECT_EQ(log, Log{"a"});
  EXPECT_EQ(tickLog(), Log{"a"});
}

TEST_F(Queue, WaitingDeliveriesCanBeSentAgainToTheSameEffect) {
  world.connect(a, b, "OnNumber", "Number", {.delay = 0.1f});
  world.connect(a, "!activator", "OnNumber", "Ping", {.delay = 0.05f});
  a->onNumber.fire(9, c);
  engine.tick();
  const std::uint64_t before = world.hash();
  const std::vector<Delivery> waiting = world.waitingDeliveries();
  world.cancelDeliveries(a);
  for (const Delivery& each : waiting) ASSERT_TRUE(world.send(each.target, each.input, each.value, each.options));
  EXPECT_EQ(world.hash(), before);
  engine.tick(4);
  EXPECT_EQ(log, Log{"c"});
  EXPECT_EQ(tickLog(), Log{"b 9"});
}

TEST_F(Queue, SteadyDeliveriesAllocateNothing) {
  int sum = 0;
  world.connect(a, b, "OnNumber", "Pass");
  world.connect(a, "B", "OnNumber", "Pass", {.delay = 0.1f});
  world.connect(a, "b*", "OnNumber", "Pass");
  world.connect(a, &Pin::onNumber, [&](int number) { sum += number; }, {.delay = 0.05f});
  const ConnectionId postponed = world.connect(a, b, "OnNumber", "Number", {.delay = 1000});
  world.everyTick([&](float) {
    world.cancelDeliveries(postponed);
    a->onNumber.fire(1);
    static_cast<void>(world.send(c, "Teleport", kUp));
  });
  engine.tick(100);
  const std::size_t warm = allocations;
  engine.tick(1000);
  EXPECT_EQ(allocations - warm, 0U);
  EXPECT_EQ(world.tickStats().deliveries, 5U);
  EXPECT_EQ(sum, 1097);
}

}  // namespace
}  // namespace tercet::test
