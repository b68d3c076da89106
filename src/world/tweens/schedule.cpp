#include "world/tweens/schedule.h"

#include <utility>

#include "world/whole_ticks.h"
#include "world/world_state.h"

namespace tercet {
namespace detail {

Schedule& Schedule::of(World& world) { return *WorldState::of(world).schedule; }

void Schedule::advance() {
  while (const std::optional<std::uint32_t> slot = sleepers_.takeDue(state_.tick + 1))
    state_.graph.object(*slot)->setAwake(true);
  while (const std::optional<std::uint32_t> index = dueCalls_.takeDue(state_.tick)) call(*index);
}

void Schedule::release(std::span<const std::uint32_t> freed) {
  for (std::size_t i = 0; i < freed.size() && !(sleepers_.empty() && claims_.empty()); ++i) {
    sleepers_.remove(freed[i]);
    claims_.erase(claims_.lower_bound({freed[i], {}}), claims_.lower_bound({freed[i] + 1, {}}));
  }
}

TimerId Schedule::add(float seconds, bool repeats, std::function<void()> function, const TimerOptions& options) {
  if (!function) fail("a timer was given no function");
  if (spareCalls_.empty()) {
    spareCalls_.push_back(static_cast<std::uint32_t>(calls_.size()));
    calls_.emplace_back();
  }
  const std::uint32_t index = spareCalls_.back();
  spareCalls_.pop_back();
  Call& call = calls_[index];
  const int ticks = ticksIn(state_.world, seconds);
  call = {.function = std::move(function),
          .owner = options.owner,
          .order = ++added_,
          .firstTick = state_.tick + static_cast<std::uint64_t>(ticks),
          .lasts = state_.graph.origins.inSetUpCode(),
          .interval = repeats ? ticks : 0,
          .generation = call.generation};
  dueCalls_.set(index, call.firstTick, call.order);
  const TimerId id{std::uint64_t{call.generation} << 32 | index};
  if (state_.graph.origins.inRepeatedOnSpawn()) end(index);
  return id;
}

std::optional<std::uint32_t> Schedule::indexOf(TimerId id) const {
  const auto index = static_cast<std::uint32_t>(id);
  if (index >= calls_.size() || calls_[index].generation != static_cast<std::uint64_t>(id) >> 32) return std::nullopt;
  return index;
}

void Schedule::cancel(TimerId id) {
  if (const std::optional<std::uint32_t> index = indexOf(id)) end(*index);
}

float Schedule::timeLeft(TimerId id) const {
  const std::optional<std::uint32_t> index = indexOf(id);
  if (!index || calls_[*index].orphaned()) return 0;
  return static_cast<float>(dueCalls_.tickOf(*index).value_or(state_.tick) - state_.tick) * state_.tickSeconds;
}

// The function may add and cancel any, itself included, and may throw.
void Schedule::call(std::uint32_t index) {
  Call& due = calls_[index];
  if (due.orphaned()) return retire(index);
  struct Running {
    Schedule& schedule;
    std::uint32_t index, generation;
    std::function<void()> function;
    ~Running() {
      if (Call& call = schedule.calls_[index]; call.generation == generation) call.function.swap(function);
    }
  } running{*this, index, due.generation, std::exchange(due.function, nullptr)};
  due.interval == 0 ? retire(index)
                    : dueCalls_.set(index, state_.tick + static_cast<std::uint64_t>(due.interval), due.order);
  running.function();
}

void Schedule::retire(std::uint32_t index) {
  if (!calls_[index].lasts) end(index);
}

// What the function captured may add or cancel others as it goes, so it goes last.
void Schedule::end(std::uint32_t index) {
  Call& call = calls_[index];
  const std::function<void()> function = std::exchange(call.function, nullptr);
  ++call.generation;
  call.lasts = false;
  dueCalls_.remove(index);
  spareCalls_.push_back(index);
}

std::size_t Schedule::functionCount() const {
  std::size_t count = 0;
  for (std::uint32_t index = 0; index < calls_.size(); ++index)
    count += dueCalls_.tickOf(index) && !calls_[index].orphaned() ? 1 : 0;
  return count;
}

void Schedule::dropFunctions() {
  for (std::uint32_t index = 0; index < calls_.size(); ++index) {
    if (calls_[index].function) end(index);
  }
}

void Schedule::followLoad() {
  for (std::uint32_t index = 0; index < calls_.size(); ++index) {
    const Call& call = calls_[index];
    const auto interval = static_cast<std::uint64_t>(call.interval);
    if (!call.lasts) {
      if (call.function) end(index);
    } else if (call.firstTick > state_.tick) {
      dueCalls_.set(index, call.firstTick, call.order);
    } else if (interval != 0) {
      dueCalls_.set(index, state_.tick + interval - (state_.tick - call.firstTick) % interval, call.order);
    } else {
      dueCalls_.remove(index);
    }
  }
}

void Schedule::sleepUntil(Spatial& object, std::uint64_t tick) {
  const std::uint32_t slot = SceneGraph::slotOf(object);
  const bool soon = tick <= state_.tick + 1;
  soon ? sleepers_.remove(slot) : sleepers_.set(slot, tick, slot);
  object.setAwake(soon);
}

void Schedule::forget(const Spatial& object) { sleepers_.remove(SceneGraph::slotOf(object)); }

Schedule::Claim& Schedule::claimOn(const Spatial& object, const PropertyView& property) {
  return claims_[{SceneGraph::slotOf(object), property.name}];
}

}  // namespace detail

TimerId World::after(float seconds, std::function<void()> function, const TimerOptions& options) {
  return state_.schedule->add(seconds, false, std::move(function), options);
}
TimerId World::every(float seconds, std::function<void()> function, const TimerOptions& options) {
  return state_.schedule->add(seconds, true, std::move(function), options);
}
void World::cancel(TimerId id) { state_.schedule->cancel(id); }
float World::timeLeft(TimerId id) const { return state_.schedule->timeLeft(id); }

}  // namespace tercet
