// Deliveries of entity I/O a second, for each way of naming a target. Each figure is of whole ticks: firing,
// queueing and delivering.
#include <tercet/tercet.h>

#include <chrono>
#include <cstdio>

using namespace tercet;

namespace {

constexpr int kPairs = 10000;
constexpr int kWarmTicks = 70;  // longer than the longest delay
constexpr int kTimedTicks = 300;

class Sender : public Node {
 public:
  Output<> onSignal;
  Output<int> onNumber;

  static void reflect(Class<Sender>& c) {
    c.output("OnSignal", &Sender::onSignal).output("OnNumber", &Sender::onNumber);
  }
};

using Connect = void (*)(World& world, Ref<Sender> sender, Ref<Counter> counter);

// Each sender fires both outputs in every tick, and `connect` makes one of them add 1 to the sender's own counter.
// False if the counters do not bear out the count of deliveries.
bool measure(const char* name, std::size_t deliveriesPerCount, Connect connect) {
  Engine engine = Engine::create({.backend = Backend::Null}).value();
  World& world = engine.world();
  std::vector<Ref<Sender>> senders;
  for (int i = 0; i < kPairs; ++i) {
    connect(world, senders.emplace_back(world.spawn<Sender>()),
            world.spawn<Counter>("counter " + std::to_string(i) + "."));
  }
  world.everyTick([&](float) {
    for (const Ref<Sender>& sender : senders) {
      sender->onSignal.fire();
      sender->onNumber.fire(1);
    }
  });
  engine.tick(kWarmTicks);
  for (const Ref<Counter>& counter : world.findAll<Counter>()) counter->value = 0;

  std::size_t deliveries = 0, counted = 0;
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < kTimedTicks; ++i) {
    engine.tick();
    deliveries += world.tickStats().deliveries;
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  for (const Ref<Counter>& counter : world.findAll<Counter>()) counted += static_cast<std::size_t>(counter->value);

  std::printf("%-24s %6.2f million deliveries a second\n", name, static_cast<double>(deliveries) / taken.count() / 1e6);
  return counted == std::size_t{kPairs} * kTimedTicks && deliveries == counted * deliveriesPerCount;
}

}  // namespace

int main() {
  bool right = measure("to a reference", 1, [](World& world, Ref<Sender> sender, Ref<Counter> counter) {
    world.connect(sender, counter, "OnSignal", "Increment");
  });
  right &= measure("with a value", 1, [](World& world, Ref<Sender> sender, Ref<Counter> counter) {
    world.connect(sender, counter, &Sender::onNumber, &Counter::add);
  });
  right &= measure("to a lambda", 1, [](World& world, Ref<Sender> sender, Ref<Counter> counter) {
    world.connect(sender, &Sender::onNumber, [counter](int number) { counter->add(number); });
  });
  right &= measure("to a name", 1, [](World& world, Ref<Sender> sender, Ref<Counter> counter) {
    world.connect(sender, counter->name(), "OnSignal", "Increment");
  });
  right &= measure("to a name with a *", 1, [](World& world, Ref<Sender> sender, Ref<Counter> counter) {
    world.connect(sender, counter->name() + "*", "OnSignal", "Increment");
  });
  right &= measure("delayed up to a second", 1, [](World& world, Ref<Sender> sender, Ref<Counter> counter) {
    world.connect(sender, counter, "OnSignal", "Increment", {.delay = world.random().unit()});
  });
  right &= measure("through a relay", 2, [](World& world, Ref<Sender> sender, Ref<Counter> counter) {
    const Ref<Relay> relay = world.spawn<Relay>();
    world.connect(sender, relay, "OnSignal", "Trigger");
    world.connect(relay, counter, "OnTrigger", "Increment");
  });
  if (!right) std::fputs("error: the counters do not match the deliveries\n", stderr);
  return right ? 0 : 1;
}
