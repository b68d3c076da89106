#include "app/display_clock.h"
#include "app/loops.h"

namespace tercet::detail {
namespace {

using Seconds = std::chrono::duration<double>;

// A simulation that falls further behind than this gives the time up, and the game slows down.
constexpr Seconds kMostCatchingUp{0.25};

Clock::duration toClock(Seconds seconds) { return std::chrono::duration_cast<Clock::duration>(seconds); }

void tickOnTime(Simulation& simulation, const GameThread& thread, Seconds period) {
  for (Clock::time_point due = Clock::now(); thread.goesOn(simulation.world()); due += toClock(period)) {
    std::this_thread::sleep_until(due);
    due = std::max(due, Clock::now() - toClock(kMostCatchingUp));
    simulation.tick(due);
  }
}

// Not every driver honours vsync, and without a window there is none. The limit is a little above the display's
// rate, so that it never fights a driver that does.
Seconds shortestFrame(const Window* window) {
  if (!window) return Seconds(1.0 / 60);
  const int rate = window->frameRateLimit();
  return Seconds(rate > 0 ? 0.95 / rate : 0);
}

}  // namespace

std::uint64_t runInRealTime(Runtime& runtime, const RunOptions& options, const std::function<void(World&)>& setUp) {
  const Seconds period(1 / runtime.settings().tickRate);
  GameThread thread(runtime, options);
  thread.start([&](Simulation& simulation) {
    setUp(simulation.world());
    tickOnTime(simulation, thread, period);
  });

  DisplayClock clock;
  thread.signal.wait([&] { return runtime.packets.waiting() || thread.finished(); }, [&] { runtime.pumpEvents(); });
  while (!thread.finished()) {
    runtime.pumpEvents();
    const Packet* packet = runtime.packets.take();
    const Clock::time_point start = Clock::now();  // before the packet is applied, which only some frames spend time on
    if (runtime.apply(packet)) clock.advance(*packet);
    if (!runtime.window() || !runtime.window()->minimized()) runtime.draw(clock.ticksSince(start));
    std::this_thread::sleep_until(start + toClock(shortestFrame(runtime.window())));
  }
  const std::uint64_t hash = thread.finish();
  runtime.receive();
  runtime.drawLatestTick();
  return hash;
}

}  // namespace tercet::detail
