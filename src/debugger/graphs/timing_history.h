#pragma once

#include <array>
#include <deque>

#include "frame/reports/reports.h"

namespace tercet::detail {

const char* nameOf(TimedStage stage);

// The latest ticks and frames, stage by stage.
class TimingHistory {
 public:
  // Of each kind: 20 seconds at 60 a second.
  static constexpr std::size_t kMostRuns = 1200;

  struct Run : TimedRun {
    std::array<float, kTimedStages> milliseconds{};
  };

  // Oldest first. The laps are run after run.
  struct Track {
    std::deque<Run> runs;
    std::deque<Lap> laps;
  };

  void add(std::span<const TimedRun> runs, std::span<const Lap> laps);
  const Track& track(TimedRun::Kind kind) const { return tracks_[static_cast<std::size_t>(kind)]; }

 private:
  std::array<Track, 3> tracks_;
};

}  // namespace tercet::detail
