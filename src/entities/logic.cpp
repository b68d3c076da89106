#include <tercet/entities/logic.h>
#include <tercet/world/world.h>

#include <algorithm>
#include <utility>

namespace tercet {

void Relay::trigger() {
  if (enabled) onTrigger.fire();
}

void Relay::cancelPending() { world().cancelDeliveries(this); }

void Relay::update(float) {
  if (!std::exchange(started_, true) && enabled) onStart.fire();
  setAwake(false);
}

void Relay::reflect(Class<Relay>& c) {
  c.name("relay").help("Passes one event on to many, and can be turned off.");
  c.property("enabled", &Relay::enabled, {.help = "It fires nothing while this is false."});
  c.property("started", &Relay::started_, {.help = "Kept in play: its first tick is over."});
  c.input("Trigger", &Relay::trigger, {.help = "Fires OnTrigger, if it is enabled."});
  c.input("Enable", &Relay::enable, {.help = "Turns it on."});
  c.input("Disable", &Relay::disable, {.help = "Turns it off."});
  c.input("Toggle", &Relay::toggle, {.help = "Enables or disables it."});
  c.input("CancelPending", &Relay::cancelPending, {.help = "Drops what it has fired that is still waiting."});
  c.output("OnTrigger", &Relay::onTrigger, {.help = "It was triggered."});
  c.output("OnStart", &Relay::onStart, {.help = "Play has begun, or it has just been spawned."});
}

void Counter::change(std::int64_t to) {
  const auto limited = static_cast<int>(std::max<std::int64_t>(min, std::min<std::int64_t>(to, max)));
  if (!enabled || std::exchange(value, limited) == limited) return;
  onChanged.fire(value);
  if (value == min) onHitMin.fire();
  if (value == max) onHitMax.fire();
}

void Counter::reflect(Class<Counter>& c) {
  c.name("counter").help("A whole number that tells when it reaches a limit.");
  c.property("value", &Counter::value, {.help = "The number."});
  c.property("min", &Counter::min, {.help = "It goes no lower."});
  c.property("max", &Counter::max, {.help = "It goes no higher."});
  c.property("enabled", &Counter::enabled, {.help = "The number does not change while this is false."});
  c.input("Increment", &Counter::increment, {.help = "Adds 1."});
  c.input("Decrement", &Counter::decrement, {.help = "Takes away 1."});
  c.input("Add", &Counter::add, {.help = "Adds this much."});
  c.input("Subtract", &Counter::subtract, {.help = "Takes away this much."});
  c.input("SetValue", &Counter::setValue, {.help = "Sets the number."});
  c.input("Reset", &Counter::reset, {.help = "Sets it to 0."});
  c.input("GetValue", [](Counter& counter) { counter.onGetValue.fire(counter.value); }, {.help = "Fires OnGetValue."});
  c.input("Enable", &Counter::enable, {.help = "Lets the number change."});
  c.input("Disable", &Counter::disable, {.help = "Holds the number."});
  c.output("OnChanged", &Counter::onChanged, {.help = "The number changed, to this."});
  c.output("OnHitMin", &Counter::onHitMin, {.help = "It fell to min."});
  c.output("OnHitMax", &Counter::onHitMax, {.help = "It rose to max."});
  c.output("OnGetValue", &Counter::onGetValue, {.help = "The number, when it is asked for."});
}

void Branch::setValue(bool to) {
  if (std::exchange(value, to) != to) onChanged.fire(to);
}

void Branch::reflect(Class<Branch>& c) {
  const auto setAndTest = [](Branch& branch, bool to) {
    branch.setValue(to);
    branch.test();
  };
  c.name("branch").help("Keeps true or false, and fires one of two outputs when it is tested.");
  c.property("value", &Branch::value, {.help = "What it keeps."});
  c.input("Test", &Branch::test, {.help = "Fires OnTrue or OnFalse."});
  c.input("SetValue", &Branch::setValue, {.help = "Sets it."});
  c.input("SetValueTest", setAndTest, {.help = "Sets it, and tests it."});
  c.input("Toggle", &Branch::toggle, {.help = "Turns it over."});
  c.input("ToggleTest", [=](Branch& branch) { setAndTest(branch, !branch.value); },
          {.help = "Turns it over, and tests it."});
  c.output("OnTrue", &Branch::onTrue, {.help = "It was tested, and is true."});
  c.output("OnFalse", &Branch::onFalse, {.help = "It was tested, and is false."});
  c.output("OnChanged", &Branch::onChanged, {.help = "It changed, to this."});
}

void PlayerStart::reflect(Class<PlayerStart>& c) {
  c.name("player_start").help("Where the player's feet are as the level begins. The player faces along its -Z.");
}

}  // namespace tercet
