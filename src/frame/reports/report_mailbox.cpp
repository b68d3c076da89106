#include "frame/reports/report_mailbox.h"

namespace tercet::detail {
namespace {

// A minimised window applies packets and never ends a frame, and a stalled debugger collects nothing.
constexpr std::size_t kMostLapsInRun = 1024, kMostLapsWaiting = 65536;

}  // namespace

void StageTimer::record(TimedStage stage) {
  const Clock::time_point now = Clock::now();
  if (laps_.size() < kMostLapsInRun) laps_.push_back({stage, last_, now});
  last_ = now;
}

void ReportMailbox::ask(const ReportRequest& request) {
  const std::lock_guard lock(mutex_);
  request_ = request;
  asked_ = true;
}

void ReportMailbox::withdraw() {
  const std::lock_guard lock(mutex_);
  request_ = {};
  waiting_ = {};
  asked_ = false;
}

void ReportMailbox::collect(Reports& reports) {
  reports.runs.clear();
  reports.laps.clear();
  reports.batches.reset();
  reports.memory.reset();
  reports.boxes.reset();
  const std::lock_guard lock(mutex_);
  std::swap(reports, waiting_);
}

ReportRequest ReportMailbox::request() const {
  const std::lock_guard lock(mutex_);
  return request_;
}

void ReportMailbox::send(TimedRun run, std::span<const Lap> laps) {
  const std::lock_guard lock(mutex_);
  if (!asked_ || waiting_.laps.size() >= kMostLapsWaiting) return;
  run.laps = laps.size();
  waiting_.runs.push_back(run);
  waiting_.laps.insert(waiting_.laps.end(), laps.begin(), laps.end());
}

void ReportMailbox::send(BatchReport batches) {
  const std::lock_guard lock(mutex_);
  if (asked_) waiting_.batches = std::move(batches);
}

void ReportMailbox::send(MemoryReport memory) {
  const std::lock_guard lock(mutex_);
  if (asked_) waiting_.memory = std::move(memory);
}

void ReportMailbox::send(const BoxCounts& boxes) {
  const std::lock_guard lock(mutex_);
  if (asked_) waiting_.boxes = boxes;
}

DebuggerLap::DebuggerLap(ReportMailbox& reports) : reports_(reports) {
  if (reports.asked()) start_ = Clock::now();
}

DebuggerLap::~DebuggerLap() {
  if (!start_) return;
  const Lap lap{TimedStage::Debugger, *start_, Clock::now()};
  reports_.send({.kind = TimedRun::Kind::Debugger}, std::span(&lap, 1));
}

}  // namespace tercet::detail
