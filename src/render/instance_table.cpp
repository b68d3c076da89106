#include "render/instance_table.h"

#include "core/slots.h"

namespace tercet::detail {
namespace {

// A camera that turns right round sees about four times what it sees at once.
constexpr std::size_t kKeptForEachVisible = 6, kAlwaysKept = 16384;

}  // namespace

bool InstanceTable::beginFrame(std::size_t lastVisible) {
  if (nextSerial_ - firstSerial_ > kAlwaysKept + kKeptForEachVisible * lastVisible) firstSerial_ = nextSerial_;
  if (nextSerial_ < kPassing) return false;
  firstSerial_ = nextSerial_ = 1;
  return true;
}

std::size_t InstanceTable::upload() {
  const std::size_t keptEnd = (nextSerial_ - firstSerial_) * sizeof(Affine);
  const auto kept = std::as_bytes(std::span(kept_)), passing = std::as_bytes(std::span(passing_).first(passingCount_));
  buffer_.reserve(keptEnd + passing.size());
  const std::size_t sent = buffer_.write(keptEnd - kept.size(), kept) + buffer_.write(keptEnd, passing);
  if (kept_.size() >= kBulkChange) kept_ = ScratchVector<Affine>();  // a first sight of so many is rare
  return sent;
}

}  // namespace tercet::detail
