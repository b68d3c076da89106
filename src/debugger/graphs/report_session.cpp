#include "debugger/graphs/report_session.h"

namespace tercet::detail {
namespace {

// Often enough to look alive, and seldom enough to be read and to cost little. Seconds.
constexpr float kBatchesPeriod = 0.25f, kMemoryPeriod = 0.5f;

// A frame whose batches are listed costs more for each object in them, so large ones come less often.
constexpr float kSecondsForEachListed = 5e-6f;

}  // namespace

void ReportSession::exchange(float seconds) {
  mailbox_.collect(arrived_);
  if (!holdTimings) timings.add(arrived_.runs, arrived_.laps);
  if (arrived_.boxes) boxes = *arrived_.boxes;
  if (arrived_.batches) {
    batches = std::move(arrived_.batches);
    ++batchesVersion;
  }
  if (arrived_.memory) {
    memory = std::move(arrived_.memory);
    ++memoryVersion;
  }

  const auto renew = [&](bool& wanted, float& secondsLeft, float period, std::uint32_t& number) {
    secondsLeft -= seconds;
    if (!std::exchange(wanted, false) || secondsLeft > 0) return;
    secondsLeft = period;
    number = ++questions_;
  };
  const float listed = batches ? static_cast<float>(batches->objects.size()) : 0;
  renew(wantsBatches_, untilBatches_, kBatchesPeriod + kSecondsForEachListed * listed, request.batches);
  renew(wantsMemory_, untilMemory_, kMemoryPeriod, request.memory);
  mailbox_.ask(request);
}

void ReportSession::end() {
  mailbox_.withdraw();
  request.batches = request.memory = 0;
  untilBatches_ = untilMemory_ = 0;
  timings = {};
  holdTimings = false;
  batches.reset();
  memory.reset();
  ++batchesVersion;
  boxes = {};
}

}  // namespace tercet::detail
