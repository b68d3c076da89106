#include "debugger/graphs/timing_history.h"

namespace tercet::detail {

const char* nameOf(TimedStage stage) {
  constexpr const char* kNames[] = {"Input",   "Animation", "Updates", "Physics", "Contacts", "Events",
                                    "Cleanup", "Packet",    "Hash",    "Apply",   "Cull",     "Lights",
                                    "Poses",   "Batch",     "Submit",  "Overlay", "Present",  "Debugger"};
  static_assert(std::size(kNames) == kTimedStages);
  return kNames[static_cast<std::size_t>(stage)];
}

void TimingHistory::add(std::span<const TimedRun> runs, std::span<const Lap> laps) {
  for (const TimedRun& timed : runs) {
    Track& track = tracks_[static_cast<std::size_t>(timed.kind)];
    Run& run = track.runs.emplace_back(Run{timed, {}});
    for (const Lap& lap : laps.first(timed.laps)) {
      run.milliseconds[static_cast<std::size_t>(lap.stage)] +=
          std::chrono::duration<float, std::milli>(lap.end - lap.start).count();
      track.laps.push_back(lap);
    }
    laps = laps.subspan(timed.laps);
    if (track.runs.size() <= kMostRuns) continue;
    track.laps.erase(track.laps.begin(), track.laps.begin() + static_cast<std::ptrdiff_t>(track.runs.front().laps));
    track.runs.pop_front();
  }
}

}  // namespace tercet::detail
