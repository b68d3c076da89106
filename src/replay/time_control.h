#pragma once

#include <cstdint>
#include <string>

namespace tercet::detail {

inline constexpr double kSlowestSpeed = 0.01, kFastestSpeed = 1000;

// Where a replay first failed to repeat what had happened.
struct Divergence {
  std::uint64_t tick = 0;
  std::string message{};  // a whole sentence, with the tick in it
};

// Where a game stands in its own history.
struct TimeState {
  std::uint64_t tick = 0;  // the last that has run
  std::uint64_t end = 0;   // the last that the history holds; before it, the history supplies the input
  double tickRate = 60;
  double speed = 1;
  bool paused = false;
  bool canRewind = false;  // a lockstep script holds on to its world, so it cannot be started again
  bool fromFile = false;   // --replay, until the player takes over
  bool recording = false;  // --record, until the file cannot be written
  const Divergence* divergence = nullptr;
};

// What the debugger steers time with, on the simulation thread and between ticks. No call runs a tick or replaces the
// world before it returns.
class TimeControl {
 public:
  virtual TimeState state() const = 0;

  virtual void pause() = 0;
  virtual void resume() = 0;

  // Pauses after one more tick.
  virtual void step() = 0;

  // 1 is normal. It is kept within the limits above.
  virtual void setSpeed(double speed) = 0;

  // Goes to the end of a tick in the history, before the edits that followed it, and pauses there. Going back starts
  // the game again.
  virtual void seek(std::uint64_t tick) = 0;

  // Forgets the history after this moment, so that the next tick takes the player's input. An edit does this too.
  virtual void takeOver() = 0;

 protected:
  ~TimeControl() = default;
};

}  // namespace tercet::detail
