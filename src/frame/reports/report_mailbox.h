#pragma once

#include <atomic>
#include <mutex>

#include "frame/reports/reports.h"

namespace tercet::detail {

// Carries the debugger's request to the renderer, and reports and timings back. Nothing in it reaches the game.
// While nothing is asked, a tick and a frame only read a flag.
class ReportMailbox {
 public:
  // ---- The debugger

  // It stands until the next. Ticks and frames are timed while there is one.
  void ask(const ReportRequest& request);

  // Also drops what has not been collected.
  void withdraw();

  // Replaces all of `reports`.
  void collect(Reports& reports);

  // ---- Those who answer

  bool asked() const { return asked_.load(std::memory_order_relaxed); }
  ReportRequest request() const;

  // Takes the timer's laps, if it has any.
  void send(const TimedRun& run, StageTimer& timer) {
    if (!timer.laps().empty()) [[unlikely]] {
      send(run, timer.laps());
      timer.clear();
    }
  }
  void send(TimedRun run, std::span<const Lap> laps);
  void send(BatchReport batches);
  void send(MemoryReport memory);
  void send(const BoxCounts& boxes);

 private:
  mutable std::mutex mutex_;
  std::atomic<bool> asked_ = false;
  ReportRequest request_;
  Reports waiting_;
};

// Times the debugger's own work on the simulation thread, for as long as it lives.
class DebuggerLap {
 public:
  explicit DebuggerLap(ReportMailbox& reports);
  DebuggerLap(const DebuggerLap&) = delete;
  DebuggerLap& operator=(const DebuggerLap&) = delete;
  ~DebuggerLap();

 private:
  ReportMailbox& reports_;
  std::optional<Clock::time_point> start_;
};

}  // namespace tercet::detail
