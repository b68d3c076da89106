#pragma once

#include <tercet/world/timer.h>

#include <map>
#include <span>

#include "world/tweens/due_heap.h"

namespace tercet {
class Tween;
}

namespace tercet::detail {

struct WorldState;

// All that waits for a tick: the functions given to World::after() and World::every(), and objects that sleep.
class Schedule {
 public:
  // The tween that last began to move a property.
  struct Claim {
    Ref<Tween> tween;
    std::uint64_t tick = 0;
  };

  explicit Schedule(WorldState& state) : state_(state) {}
  static Schedule& of(World& world);

  // Calls the functions that are due, and wakes the objects that are due in the next tick.
  void advance();
  void release(std::span<const std::uint32_t> freed);

  TimerId add(float seconds, bool repeats, std::function<void()> function, const TimerOptions& options);
  void cancel(TimerId id);
  float timeLeft(TimerId id) const;

  // Of those that wait and will be called.
  std::size_t functionCount() const;
  void dropFunctions();

  // A saved game is being loaded, and the tick number has just been set. The set-up's functions are due when they would
  // have been had the game played up to here; the others end.
  void followLoad();

  // Its next update() is in `tick`. Objects keep their own record of that, which is what a saved game holds.
  void sleepUntil(Spatial& object, std::uint64_t tick);
  void forget(const Spatial& object);

  Claim& claimOn(const Spatial& object, const PropertyView& property);

 private:
  struct Call {
    std::function<void()> function{};  // empty while it runs
    Ref<Spatial> owner{};
    std::uint64_t order = 0;
    std::uint64_t firstTick = 0;
    bool lasts = false;            // through a load, which may go back to before it was called
    int interval = 0;              // ticks; 0 if it is called once
    std::uint32_t generation = 1;  // of the ids that name it

    bool orphaned() const { return owner != Ref<Spatial>() && !owner; }
  };

  std::optional<std::uint32_t> indexOf(TimerId id) const;
  void call(std::uint32_t index);
  void retire(std::uint32_t index);
  void end(std::uint32_t index);

  WorldState& state_;
  std::vector<Call> calls_;
  std::vector<std::uint32_t> spareCalls_;
  std::uint64_t added_ = 0;
  DueHeap dueCalls_, sleepers_;
  std::map<std::pair<std::uint32_t, std::string_view>, Claim> claims_;  // by slot and property
};

}  // namespace tercet::detail
