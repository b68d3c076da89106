#include <tercet/world/timer.h>

#include <utility>

#include "world/tweens/schedule.h"
#include "world/whole_ticks.h"
#include "world/world_state.h"

namespace tercet {

using detail::Schedule;

void Timer::setEnabled(bool enabled) {
  if (std::exchange(enabled_, enabled) != enabled) reset();
}

void Timer::reset() {
  dueTick_ = 0;
  Schedule::of(world()).forget(*this);
  setAwake(enabled_);
}

void Timer::fireNow() {
  reset();
  onTimer.fire();
  if (repeats) return;
  disable();
  if (temporary) destroy();
}

float Timer::timeLeft() const {
  if (!enabled_) return 0;
  const int ticks = dueTick_ != 0 ? ticksLeft() : detail::ticksIn(world(), interval);
  return static_cast<float>(ticks) * world().tickSeconds();
}

int Timer::ticksLeft() const { return dueTick_ > world().tick() ? static_cast<int>(dueTick_ - world().tick()) : 0; }

void Timer::setTicksLeft(int ticks) {
  if (ticks == 0 || !enabled_) return reset();
  dueTick_ = world().tick() + static_cast<std::uint64_t>(ticks);
  Schedule::of(world()).sleepUntil(*this, dueTick_);
}

void Timer::update(float) {
  if (!enabled_) return setAwake(false);
  if (temporary && !owner) return destroy();
  Schedule& schedule = Schedule::of(world());
  if (dueTick_ == 0) {
    const float seconds = maxInterval > interval ? world().random().between(interval, maxInterval) : interval;
    dueTick_ = world().tick() + static_cast<std::uint64_t>(detail::ticksIn(world(), seconds)) - 1;
  }
  dueTick_ <= world().tick() ? fireNow() : schedule.sleepUntil(*this, dueTick_);
}

void Timer::reflect(Class<Timer>& c) {
  const auto setInterval = [](Timer& timer, float seconds) {
    timer.interval = seconds;
    timer.reset();
  };
  c.name("timer").help("Fires at fixed or random intervals.");
  c.property("interval", &Timer::interval, {.help = "Seconds.", .min = 0});
  c.property("maxInterval", &Timer::maxInterval,
             {.help = "If more than interval, each is chosen at random between the two.", .min = 0});
  c.property("repeats", &Timer::repeats, {.help = "If false, it disables itself as it fires."});
  c.property("enabled", &Timer::enabled, &Timer::setEnabled, {.help = "It is running."});
  c.property("temporary", &Timer::temporary,
             {.help = "It destroys itself when it has fired for the last time, or its owner has gone."});
  c.property("owner", &Timer::owner, {.help = "What a temporary timer works for."});
  c.property("ticksLeft", &Timer::ticksLeft, &Timer::setTicksLeft, {.help = "Kept in play: until it fires.", .min = 0});
  c.input("Enable", &Timer::enable, {.help = "Starts it, with a whole interval to go."});
  c.input("Disable", &Timer::disable, {.help = "Stops it."});
  c.input("Toggle", &Timer::toggle, {.help = "Starts or stops it."});
  c.input("Reset", &Timer::reset, {.help = "Starts the interval again."});
  c.input("Fire", &Timer::fireNow, {.help = "Fires now, and starts the interval again."});
  c.input("SetInterval", setInterval, {.help = "Seconds. The interval starts again.", .min = 0});
  c.output("OnTimer", &Timer::onTimer, {.help = "The interval is over."});
}

Ref<Timer> World::spawnTimer(float seconds, Ref<Spatial> owner, bool repeats) {
  if (&owner->world() != this) fail("a timer was given a target from another world");
  const Ref<Timer> timer = spawn<Timer>();
  timer->interval = seconds > 0 ? std::min(seconds, std::numeric_limits<float>::max()) : 0;
  timer->repeats = repeats;
  timer->temporary = true;
  timer->owner = owner;
  return timer;
}

Ref<Timer> World::after(float seconds, Ref<Spatial> target, std::string_view input, const Value& parameter) {
  const Ref<Timer> timer = spawnTimer(seconds, target, false);
  if (target) connect(timer, target, "OnTimer", input, {.parameter = parameter});
  return timer;
}

Ref<Timer> World::every(float seconds, Ref<Spatial> target, std::string_view input, const Value& parameter) {
  const Ref<Timer> timer = after(seconds, target, input, parameter);
  timer->repeats = true;
  return timer;
}

void World::cancel(Ref<Timer> timer) {
  if (!timer) return;
  cancelDeliveries(timer);
  timer->destroy();
}

}  // namespace tercet
