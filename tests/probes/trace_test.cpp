#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "debugger/graphs/chrome_trace.h"
#include "probes/probed_engine.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

detail::TimingHistory historyOf(std::size_t steps) {
  WatchedDevice device;
  ProbedEngine engine(device);
  detail::TimingHistory history;
  engine.ask({});
  for (std::size_t i = 0; i < steps; ++i) {
    { const detail::DebuggerLap lap(engine.returns.reports); }
    engine.step();
    history.add(engine.reports.runs, engine.reports.laps);
  }
  return history;
}

TEST(Trace, HasBothThreadsWithEachStageInsideItsRun) {
  const nlohmann::json trace = nlohmann::json::parse(detail::chromeTrace(historyOf(5), "game"));
  std::map<int, std::string> threads;
  std::map<std::string, int> counts;
  double start = 0, end = 0;
  for (const nlohmann::json& event : trace.at("traceEvents")) {
    const std::string name = event.at("name"), phase = event.at("ph");
    if (name == "thread_name") threads[event.at("tid")] = event.at("args").at("name");
    if (phase == "M") continue;
    ++counts[std::string(threads.at(event.at("tid"))).append(" ").append(phase).append(" ").append(name)];
    if (phase != "X" || name == "Debugger") continue;
    const double from = event.at("ts"), to = from + event.at("dur").get<double>();
    if (name == "Tick" || name == "Frame") std::tie(start, end) = std::pair(from, to);
    EXPECT_TRUE(from >= 0 && from >= start && to <= end + 0.01) << event;
  }
  for (const char* each : {"Simulation X Tick", "Simulation X Physics", "Simulation X Debugger", "Simulation C Packet",
                           "Render X Frame", "Render X Apply", "Render X Present", "Render C Sent to the device"})
    EXPECT_EQ(counts[each], 5) << each;
}

TEST(Trace, IsValidWhateverTheGameIsCalled) {
  const auto nameIn = [](const std::string& game) {
    return nlohmann::json::parse(detail::chromeTrace({}, game))
        .at("traceEvents")
        .at(0)
        .at("args")
        .at("name")
        .get<std::string>();
  };
  const std::string awkward = "\"T\xc3\xbcr\" \\ {} %s\n\x01";
  EXPECT_EQ(nameIn(awkward), awkward);
  EXPECT_EQ(nameIn("a\xff"), "a\xef\xbf\xbd");
}

TEST(Trace, NeverReplacesAnEarlierOne) {
  const ScratchFolder folder;
  folder.write("trace-1.json", "mine");
  EXPECT_EQ(detail::saveChromeTrace({}, "game", folder.path()).value(), folder / "trace-2.json");
  EXPECT_EQ(contentsOf(folder / "trace-1.json"), "mine");
  EXPECT_TRUE(nlohmann::json::accept(contentsOf(folder / "trace-2.json")));
  EXPECT_FALSE(detail::saveChromeTrace({}, "game", folder / "trace-1.json"));
}

TEST(TimingHistory, KeepsOnlyTheLatestRunsWithTheirLaps) {
  detail::TimingHistory history;
  const detail::Clock::time_point zero;
  for (std::uint64_t number = 1; number <= detail::TimingHistory::kMostRuns + 10; ++number) {
    const detail::Lap lap{detail::TimedStage::Physics, zero, zero + std::chrono::milliseconds(number)};
    history.add(std::array{detail::TimedRun{.number = number, .laps = 2}}, std::array{lap, lap});
  }
  const detail::TimingHistory::Track& ticks = history.track(detail::TimedRun::Kind::Tick);
  EXPECT_EQ(ticks.runs.front().number, 11u);
  EXPECT_FLOAT_EQ(ticks.runs.front().milliseconds[static_cast<std::size_t>(detail::TimedStage::Physics)], 22);
  EXPECT_EQ(ticks.laps.size(), 2 * detail::TimingHistory::kMostRuns);
  EXPECT_EQ(ticks.laps.front().end, zero + std::chrono::milliseconds(11));
}

}  // namespace
}  // namespace tercet::test
