#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <vector>

namespace tercet::detail {

// clang-format off
enum class TimedStage : std::uint8_t {
  Input, Animation, Updates, Physics, Contacts, Events, Cleanup, Packet, Hash,    // of a tick
  Apply, Cull, Lights, Poses, Batch, Submit, Overlay, Present,                    // of a frame
  Debugger,                                                                       // on either thread
};
// clang-format on
inline constexpr std::size_t kTimedStages = static_cast<std::size_t>(TimedStage::Debugger) + 1;

struct Lap {
  TimedStage stage{};
  std::chrono::steady_clock::time_point start{}, end{};
};

// Notes when each stage of a tick or a frame ends. While it is off, it reads no clock and holds no memory.
class StageTimer {
 public:
  // The next lap starts now. Those so far are kept, if it stays on.
  void start(bool on) {
    on_ = on;
    if (on) [[unlikely]] {
      last_ = std::chrono::steady_clock::now();
    } else {
      laps_.clear();
    }
  }

  void lap(TimedStage stage) {
    if (on_) [[unlikely]] {
      record(stage);
    }
  }

  std::span<const Lap> laps() const { return laps_; }
  void clear() { laps_.clear(); }

 private:
  void record(TimedStage stage);

  bool on_ = false;
  std::chrono::steady_clock::time_point last_;
  std::vector<Lap> laps_;
};

}  // namespace tercet::detail
