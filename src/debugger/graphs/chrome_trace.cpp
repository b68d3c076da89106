#include "debugger/graphs/chrome_trace.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/files.h"

namespace tercet::detail {
namespace {

constexpr TimedRun::Kind kTracedKinds[] = {TimedRun::Kind::Tick, TimedRun::Kind::Frame, TimedRun::Kind::Debugger};
constexpr int kSimulationThread = 1, kRenderThread = 2;

class TraceWriter {
 public:
  TraceWriter(const std::string& game, Clock::time_point origin) : origin_(origin) {
    const std::string name = nlohmann::json(game).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    text_ = R"({"displayTimeUnit":"ms","traceEvents":[)";
    text_ += fmt::format(R"({{"ph":"M","pid":1,"name":"process_name","args":{{"name":{}}}}})", name);
    nameThread(kSimulationThread, "Simulation");
    nameThread(kRenderThread, "Render");
  }

  void addTrack(const TimingHistory::Track& track) {
    auto lap = track.laps.begin();
    for (const TimingHistory::Run& run : track.runs) {
      const auto end = lap + static_cast<std::ptrdiff_t>(run.laps);
      const int thread = run.kind == TimedRun::Kind::Frame ? kRenderThread : kSimulationThread;
      if (run.kind != TimedRun::Kind::Debugger && lap != end) addRun(run, thread, lap->start, (end - 1)->end);
      for (; lap != end; ++lap) addSlice(thread, nameOf(lap->stage), lap->start, lap->end, "");
    }
  }

  std::string finish() { return std::move(text_) + "\n]}\n"; }

 private:
  static double microseconds(Clock::duration time) { return std::chrono::duration<double, std::micro>(time).count(); }

  void addEvent(int thread, char phase, std::string_view name, std::string_view times, std::string_view arguments) {
    text_ += ",\n";
    text_ += fmt::format(R"({{"ph":"{}","pid":1,"tid":{},"name":"{}",{}"args":{{{}}}}})", phase, thread, name, times,
                         arguments);
  }

  void nameThread(int thread, const char* name) {
    addEvent(thread, 'M', "thread_name", "", fmt::format(R"("name":"{}")", name));
  }

  void addSlice(int thread, const char* name, Clock::time_point start, Clock::time_point end,
                std::string_view arguments) {
    addEvent(thread, 'X', name,
             fmt::format(R"("ts":{:.3f},"dur":{:.3f},)", microseconds(start - origin_), microseconds(end - start)),
             arguments);
  }

  void addRun(const TimedRun& run, int thread, Clock::time_point start, Clock::time_point end) {
    const bool tick = run.kind == TimedRun::Kind::Tick;
    addSlice(thread, tick ? "Tick" : "Frame", start, end,
             fmt::format(R"("number":{},"{}":{})", run.number, tick ? "records" : "visible", run.objects));
    addEvent(thread, 'C', tick ? "Packet" : "Sent to the device",
             fmt::format(R"("ts":{:.3f},)", microseconds(end - origin_)), fmt::format(R"("bytes":{})", run.bytes));
  }

  Clock::time_point origin_;
  std::string text_;
};

}  // namespace

std::string chromeTrace(const TimingHistory& history, const std::string& game) {
  Clock::time_point origin = Clock::time_point::max();
  for (const TimedRun::Kind kind : kTracedKinds) {
    if (!history.track(kind).laps.empty()) origin = std::min(origin, history.track(kind).laps.front().start);
  }
  TraceWriter writer(game, origin);
  for (const TimedRun::Kind kind : kTracedKinds) writer.addTrack(history.track(kind));
  return writer.finish();
}

Result<std::filesystem::path> saveChromeTrace(const TimingHistory& history, const std::string& game,
                                              const std::filesystem::path& folder) {
  std::filesystem::path file;
  std::error_code unreadable;  // writing then fails too, and says why
  for (int number = 1; file.empty() || std::filesystem::exists(file, unreadable); ++number)
    file = folder / fmt::format("trace-{}.json", number);
  const std::string text = chromeTrace(history, game);
  if (const Result<void> written = replaceFile(file, std::as_bytes(std::span(text))); !written) return written.error();
  return file;
}

}  // namespace tercet::detail
