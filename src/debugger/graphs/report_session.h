#pragma once

#include "debugger/graphs/timing_history.h"
#include "frame/reports/report_mailbox.h"

namespace tercet::detail {

// The debugger's end of the ReportMailbox: what the panels want, and the latest answers.
class ReportSession {
 public:
  explicit ReportSession(ReportMailbox& mailbox) : mailbox_(mailbox) {}

  // Once for each frame of the debugger, `seconds` after the last: collects the answers and sends the request.
  void exchange(float seconds);

  // Stops all reports and forgets the answers. The request stays, for the next exchange().
  void end();

  // A panel calls one in each frame that shows that report, which is then made again from time to time.
  void wantBatches() { wantsBatches_ = true; }
  void wantMemory() { wantsMemory_ = true; }

  ReportRequest request;
  TimingHistory timings;
  bool holdTimings = false;

  std::optional<BatchReport> batches;
  std::optional<MemoryReport> memory;
  std::uint64_t batchesVersion = 0, memoryVersion = 0;  // each grows as its report is replaced
  BoxCounts boxes;

 private:
  ReportMailbox& mailbox_;
  Reports arrived_;
  bool wantsBatches_ = false, wantsMemory_ = false;
  float untilBatches_ = 0, untilMemory_ = 0;  // seconds
  std::uint32_t questions_ = 0;
};

}  // namespace tercet::detail
