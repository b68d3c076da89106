#include <tercet/entities/switch.h>

#include "entities/waking.h"
#include "world/whole_ticks.h"

namespace tercet {
namespace {

constexpr Color kOffColor{0.7f, 0.05f, 0.03f}, kOnColor{0.05f, 0.6f, 0.08f};

}  // namespace

Switch::Switch() : ShapedEntity({0.3f, 0.3f, 0.12f}, kOffColor) {}

void Switch::press() {
  if (locked) return onLocked.fire();
  if (on_ && !toggle) return;
  onPressed.fire();
  turn(!on_);
}

void Switch::turn(bool on) {
  if (std::exchange(on_, on) == on) return;
  ticksLeft_ = on && !toggle && wait >= 0 ? detail::ticksIn(world(), wait) : 0;
  const Ref<Spatial> activator = world().activator() ? world().activator() : activator_;
  activator_ = ticksLeft_ > 0 ? activator : nullptr;
  (on ? onTurnedOn : onTurnedOff).fire(activator);
  onChanged.fire(on, activator);
  setAwake(true);
}

bool Switch::advance(float) {
  if (ticksLeft_ > 0 && --ticksLeft_ == 0) turn(false);
  showState();
  return ticksLeft_ > 0;
}

void Switch::showState() {
  if (material() && material()->color == (on_ ? kOffColor : kOnColor)) setColor(on_ ? kOnColor : kOffColor);
}

void Switch::reflect(Class<Switch>& c) {
  c.name("switch").help("A button or a lever that the player can use.");
  c.property("toggle", &Switch::toggle, {.help = "Each press turns it over, and it does not turn off by itself."});
  c.property("wait", &Switch::wait, {.help = "Seconds that it stays on; -1 for good."});
  c.property("locked", &Switch::locked, {.help = "It cannot be pressed."});
  c.property("on", &Switch::on_, detail::setAndWake(&Switch::on_), {.help = "Whether it is on."});
  c.property("ticksLeft", &Switch::ticksLeft_, detail::setAndWake(&Switch::ticksLeft_),
             {.help = "Kept in play: until it turns off.", .min = 0});
  c.property("activator", &Switch::activator_, {.help = "Kept in play: who turned it on."});
  c.input("Press", &Switch::press, {.help = "Presses it, unless it is locked, or is on and does not toggle."});
  c.input("Use", &Switch::press, {.help = "The same, from the player."});
  c.input("TurnOn", &Switch::turnOn, {.help = "Turns it on with no press, locked or not."});
  c.input("TurnOff", &Switch::turnOff, {.help = "Turns it off with no press, locked or not."});
  c.input("Lock", &Switch::lock, {.help = "Stops it being pressed."});
  c.input("Unlock", &Switch::unlock, {.help = "Lets it be pressed."});
  c.output("OnPressed", &Switch::onPressed, {.help = "It was pressed."});
  c.output("OnTurnedOn", &Switch::onTurnedOn, {.help = "It turned on."});
  c.output("OnTurnedOff", &Switch::onTurnedOff, {.help = "It turned off."});
  c.output("OnChanged", &Switch::onChanged, {.help = "It turned on (true) or off (false)."});
  c.output("OnLocked", &Switch::onLocked, {.help = "Someone tried it while it was locked."});
}

}  // namespace tercet
