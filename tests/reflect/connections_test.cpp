#include "reflect/wired.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Connections = Wired;

template <auto From, auto To>
constexpr bool kConnects = requires(World& world, Ref<Pin> pin) {
  world.connect(pin, pin, From, To);
  world.connect(pin, pin, From, To, {.delay = 1});
};
template <auto From, auto To, class Given>
constexpr bool kConnectsWith = requires(World& world, Ref<Pin> pin, Given given) {
  world.connect(pin, pin, From, To, {.parameter = given});
};
template <auto From, class Taken>
constexpr bool kCalls = requires(World& world, Ref<Pin> pin, void (*function)(Taken)) {
  world.connect(pin, From, function);
};

static_assert(kConnects<&Pin::onNumber, &Pin::number> && kConnects<&Pin::onNumber, &Pin::share>);
static_assert(kConnects<&Pin::onText, &Pin::ping> && kConnects<&Pin::onPin, &Pin::node>);
static_assert(!kConnects<&Pin::onText, &Pin::number> && !kConnects<&Pin::onPing, &Pin::number>);
static_assert(!kConnects<&Pin::onPin, &Pin::camera> && !kConnects<&Pin::onPing, &WorldObject::wakeBody>);
static_assert(kConnectsWith<&Pin::onPing, &Pin::number, int> && kConnectsWith<&Pin::onPing, &Pin::text, const char*>);
static_assert(!kConnectsWith<&Pin::onPing, &Pin::number, float> && !kConnectsWith<&Pin::onPing, &Pin::ping, int>);
static_assert(kCalls<&Pin::onNumber, int> && !kCalls<&Pin::onText, int> && !kCalls<&Pin::onPing, int>);
static_assert(sizeof(Output<>) == sizeof(void*) && sizeof(Output<Vec3>) == sizeof(void*));

TEST_F(Connections, EachFormDeliversWhatTheOutputCarries) {
  world.connect(a, b, "onnumber", "NUMBER");
  world.connect(a, b, "OnNumber", "Ping");
  world.connect(a, c, &Pin::onNumber, &Pin::share);
  world.connect(a, c, &Pin::onNumber, &Pin::byte);
  world.connect(a, &Pin::onNumber, [&](int number) { log.push_back(std::to_string(number + 1)); });
  world.connect(a, "OnNumber", [&](const Value& value) { log.push_back(value.text()); });
  world.connect(a, "OnNumber", [&] { log.emplace_back("plain"); });
  world.connect(a, b, &Pin::onPin, &Pin::node);
  world.connect(a, b, &Pin::undeclared, &Pin::ping);
  a->onNumber.fire(1);
  a->onPin.fire(c);
  a->undeclared.fire();
  EXPECT_EQ(log, Log{});
  EXPECT_EQ(tickLog(), (Log{"b 1", "b", "c 1", "c 1", "2", "1", "plain", "b /c", "b"}));
  EXPECT_EQ(world.tickStats().deliveries, 9U);
  EXPECT_EQ(tickLog(), Log{});
}

TEST_F(Connections, AParameterTakesThePlaceOfTheValue) {
  world.connect(a, b, "OnNumber", "Number", {.parameter = 7});
  world.connect(a, "c", "OnNumber", "Text", {.parameter = "seven"});
  world.connect(a, b, &Pin::onNumber, &Pin::text, {.parameter = "typed"});
  a->onNumber.fire(1);
  EXPECT_EQ(tickLog(), (Log{"b 7", "c \"seven\"", "b \"typed\""}));
}

TEST_F(Connections, EachMistakeIsNamedAndLeavesNoConnection) {
  const auto why = [&](const Target& target, const char* output, const char* input,
                       const ConnectOptions& options = {}) {
    return world.tryConnect(a, target, output, input, options).error().cause;
  };
  EXPECT_EQ(
      why(b, "OnPnig", "Ping"),
      R"("a" (pin) has no output "OnPnig". Did you mean "OnPing"? Its outputs: OnPing, OnNumber, OnText, OnPin.)");
  EXPECT_THAT(why(b, "OnPing", "Pnig"),
              StartsWith(R"("b" (pin) has no input "Pnig". Did you mean "Ping"? Its inputs: Ping, Pass)"));
  EXPECT_THAT(why("!self", "OnPing", "Activate"), StartsWith(R"("a" (pin) has no input "Activate".)"));
  EXPECT_EQ(why("later", "OnPing", "Nubmer"), R"(no class has an input "Nubmer". Did you mean "Number"?)");
  EXPECT_THAT(why(b, "OnText", "Number"), HasSubstr("takes a whole number, but is given a string"));
  EXPECT_THAT(why("later", "OnPing", "Number"), HasSubstr("but is given nothing. Give it a parameter."));
  EXPECT_THAT(why(b, "OnPing", "Share", {.parameter = 2}), HasSubstr("takes a number from 0 to 1, not 2"));
  EXPECT_THAT(why(b, "OnPing", "Ping", {.parameter = 2}), HasSubstr("takes nothing, but is given 2"));
  EXPECT_THAT(why("!activater", "OnPing", "Ping"), HasSubstr("Did you mean \"!activator\"?"));
  EXPECT_THAT(why("a*b", "OnPing", "Ping"), HasSubstr("only at its end"));
  EXPECT_THAT(why(b, "OnPing", "Ping", {.delay = NAN}), HasSubstr("a delay is"));
  EXPECT_THAT(why(b, "OnPing", "Ping", {.times = 0}), HasSubstr("1 or more times"));
  EXPECT_EQ(why("", "OnPing", "Ping"), "the target is empty");

  Engine other = Engine::create({.backend = Backend::Null}).value();
  EXPECT_EQ(why(other.world().camera(), "OnPing", "Kill"), "the target is in another world");
  c->destroy();
  engine.tick();
  EXPECT_EQ(why(c, "OnPing", "Ping"), "the target has been destroyed");
  EXPECT_TRUE(world.connections(a).empty());
}

TEST_F(Connections, AWrongNameInCodeStopsTheProgram) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(world.connect(a, b, "OnPing", "Pnig"), "Did you mean \"Ping\"");
}

TEST_F(Connections, AValueThatDoesNotFitOnDeliveryWarnsOnceAndIsDropped) {
  world.connect(a, b, "OnNumber", "Share");
  world.connect(a, b, &Pin::onNumber, &Pin::byte);
  for (const int number : {300, 0, 400}) a->onNumber.fire(number);
  const std::string warnings = warningsOfTick();
  EXPECT_EQ(log, (Log{"b 0", "b 0"}));
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 2);
  EXPECT_THAT(warnings, HasSubstr(R"("a" (pin) OnNumber -> "b" (pin) Share: expected a number from 0 to 1, not 300)"));
}

TEST_F(Connections, NamesAreLookedUpOnDeliveryInAnyCase) {
  world.connect(a, "LAMP", "OnPing", "Ping");
  a->onPing.fire();
  pin("lamp");
  object("lamp");  // it has no such input, which is no mistake while another has
  pin("lamp2");
  b->setName("Lamp");
  EXPECT_EQ(warningsOfTick(), "");
  EXPECT_EQ(log, (Log{"lamp", "Lamp"}));

  for (const Ref<Pin>& each : world.findAll<Pin>()) each->setName("other");
  a->onPing.fire();
  EXPECT_THAT(warningsOfTick(), HasSubstr(R"("lamp" (object) has no input "Ping")"));
}

TEST_F(Connections, AStarFindsWhatBruteForceFindsAsNamesComeAndGo) {
  Random random(3);
  const auto randomName = [&](std::uint32_t length) {
    std::string name = "x";
    while (name.size() <= length) name += "aAb_"[random.below(4)];
    return name;
  };
  const auto folded = [](std::string name) {
    std::ranges::replace(name, 'A', 'a');
    return name;
  };
  std::vector<Ref<Pin>> pins(40);
  for (int round = 0; round < 200; ++round) {
    Ref<Pin>& changed = pins[random.below(40)];
    if (!changed) {
      changed = pin(randomName(random.below(4)));
    } else if (random.chance(0.5f)) {
      changed->setName(randomName(random.below(4)));
    } else {
      changed->destroy();
    }
    const std::string prefix = randomName(random.below(3));
    Log expected;
    for (const Ref<Pin>& each : pins) {
      if (each && folded(each->name()).starts_with(folded(prefix))) expected.push_back(each->name());
    }
    ASSERT_TRUE(world.send(prefix + "*", "Ping"));
    ASSERT_THAT(tickLog(), testing::UnorderedElementsAreArray(expected));
    ASSERT_TRUE(std::ranges::is_sorted(log, {}, folded));
  }
}

TEST_F(Connections, TheActivatorPassesAlongAChainAndTheCallerIsTheLastStep) {
  const Ref<Pin> player = pin("player");
  world.connect(a, b, "OnPing", "Pass", {.delay = 0.001f});
  world.connect(b, "!Activator", "OnPing", "Ping");
  world.connect(b, "!self", "OnPing", "Ping");
  world.connect(b, "!caller", "OnPing", "Ping");
  world.connect(b, c, "OnPing", "Ping");
  c->whenPinged = [&] { log.push_back(world.caller()->name() + " for " + world.activator()->name()); };
  a->onPing.fire(player);
  EXPECT_EQ(tickLog(), (Log{"player", "b", "b", "c", "b for player"}));
  EXPECT_FALSE(world.activator() || world.caller());

  c->whenPinged = nullptr;
  a->onPing.fire();
  EXPECT_EQ(tickLog(), (Log{"b", "b", "c"}));
}

TEST_F(Connections, OneEndsAfterItsTimesButStillDeliversWhatItFired) {
  world.connect(a, b, "OnPing", "Ping", {.times = 2});
  a->onPing.fire();
  EXPECT_EQ(world.connections(a).at(0).times, 1);
  a->onPing.fire();
  a->onPing.fire();
  EXPECT_TRUE(world.connections(a).empty());
  EXPECT_EQ(tickLog(), (Log{"b", "b"}));
}

TEST_F(Connections, CancellingKeepsTheConnectionAndDisconnectingDoesNot) {
  const ConnectionId toB = world.connect(a, b, "OnPing", "Ping"), toC = world.connect(a, c, "OnPing", "Ping");
  a->onPing.fire();
  world.cancelDeliveries(toB);
  world.disconnect(toC);
  EXPECT_EQ(tickLog(), Log{});

  world.connect(a, a, "OnPing", "Ping");  // in the memory that toC had
  world.disconnect(toC);
  world.disconnect({});
  a->onPing.fire();
  EXPECT_EQ(tickLog(), (Log{"b", "a"}));
}

TEST_F(Connections, ALambdaMayDisconnectItselfAndEndsWithItsOwner) {
  const auto kept = std::make_shared<std::string>("a text that is too long to fit inside a string");
  ConnectionId id{};
  id = world.connect(a, &Pin::onPing, [&, kept] {
    world.disconnect(id);
    log.push_back(*kept);
  });
  world.connect(a, &Pin::onPing, [&, kept] { log.emplace_back("owned"); }, {.owner = b});
  a->onPing.fire();
  a->onPing.fire();
  b->destroy();
  EXPECT_EQ(tickLog(), Log{*kept});
  a->onPing.fire();
  EXPECT_EQ(tickLog(), Log{});
  EXPECT_EQ(kept.use_count(), 1);
}

TEST_F(Connections, ThoseToDestroyedTargetsDoNotPileUpOnAnOutputThatNeverFires) {
  const auto kept = std::make_shared<int>();
  for (int i = 0; i < 500; ++i) {
    const Ref<Pin> owner = pin("brief");
    world.connect(a, &Pin::onPing, [kept] {}, {.owner = owner});
    owner->destroy();
    engine.tick();
    ASSERT_LT(kept.use_count(), 10);
  }
}

TEST_F(Connections, TheyAreListedInTheOrderTheyWereMadeWithAllTheirFields) {
  const ConnectionId first = world.connect(a, "lamp*", "ontext", "Number", {.delay = 0.5f, .times = 3, .parameter = 4});
  world.connect(a, b, &Pin::onPing, &Pin::pass);
  world.connect(a, &Pin::onNumber, [] {});
  const std::vector<Connection> listed = world.connections(a);
  ASSERT_EQ(listed.size(), 3U);
  const auto& [id, output, target, input, delay, times, parameter] = listed[0];
  EXPECT_EQ(id, first);
  EXPECT_EQ((Log{output, target.name(), input}), (Log{"OnText", "lamp*", "Number"}));
  EXPECT_EQ(delay, 0.5f);
  EXPECT_EQ(times, 3);
  EXPECT_EQ(parameter, Value(4));
  EXPECT_EQ((Log{listed[1].output, listed[1].input, listed[2].output, listed[2].input}),
            (Log{"OnPing", "Pass", "OnNumber", ""}));
  EXPECT_EQ(listed[1].target.object(), b);
}

TEST_F(Connections, TracingPrintsEachDelivery) {
  Engine traced = Engine::create({.backend = Backend::Null, .traceIo = true}).value();
  const Ref<Pin> from = traced.world().spawn<Pin>("from", log);
  traced.world().spawn<Pin>("to\n{}", log);
  traced.world().connect(from, "to*", "OnNumber", "number");
  traced.world().connect(from, "nobody", "OnNumber", "Ping");
  from->onNumber.fire(3, from);
  testing::internal::CaptureStdout();
  traced.tick();
  const std::string trace = testing::internal::GetCapturedStdout();
  EXPECT_THAT(trace, StartsWith(R"(io: tick 1: "from" (pin) OnNumber -> "to)"));
  EXPECT_THAT(trace, HasSubstr("{}\" (pin) Number with 3, activator \"from\" (pin)\n"));
  EXPECT_THAT(trace, HasSubstr("-> \"nobody\" Ping with 3, activator \"from\" (pin): no receiver\n"));
}

}  // namespace
}  // namespace tercet::test
