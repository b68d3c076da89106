#include "app/director.h"
#include "app/display_clock.h"
#include "app/loops.h"

namespace tercet::detail {
namespace {

// Not every driver honours vsync, and without a window there is none. The limit is a little above the display's
// rate, so that it never fights a driver that does.
Clock::duration shortestFrame(const Window* window) {
  const int rate = window ? window->frameRateLimit() : 0;
  const double seconds = !window ? 1.0 / 60 : rate > 0 ? 0.95 / rate : 0;
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

RunResult runInRealTime(Runtime& runtime, const RunOptions& options, const std::function<void(World&)>& setUp) {
  GameThread thread;
  thread.start([&] {
    Director director(runtime, options, thread, setUp);
    while (director.awaitTick()) director.tick();
    return director.finish();
  });

  DisplayClock clock;
  thread.signal.wait([&] { return runtime.packetWaiting() || runtime.ui.waiting() || thread.finished(); },
                     [&] { runtime.pumpEvents(); });
  while (!thread.finished()) {
    runtime.pumpEvents();
    const float speed = runtime.speed;  // first, since it is set after the packet that it holds for is sent
    const Packet* packet = runtime.takePacket();
    const Clock::time_point start = Clock::now();  // before the packet is applied, which only some frames spend time on
    if (runtime.apply(packet)) clock.advance(*packet);
    if (!runtime.window() || !runtime.window()->minimized())
      runtime.draw(speed > 0 && !clock.still() ? clock.ticksSince(start, speed) : runtime.latestTickShownAt());
    std::this_thread::sleep_until(start + shortestFrame(runtime.window()));
  }
  RunResult result = thread.finish();
  runtime.receive();
  runtime.drawLatestTick();
  return result;
}

}  // namespace tercet::detail
