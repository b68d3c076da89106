#include "frame/hud/hud_changes.h"

#include "frame/hud/hud_record.h"

namespace tercet::detail {
namespace {

void emptyHudRecord(HudRecord& record, std::uint32_t slot) {
  record = {.slot = slot,
            .shapes = std::move(record.shapes),
            .words = std::move(record.words),
            .text = std::move(record.text)};
  record.shapes.clear();
  record.words.clear();
  record.text.clear();
}

}  // namespace

HudChanges::HudChanges() = default;
HudChanges::HudChanges(HudChanges&&) noexcept = default;
HudChanges& HudChanges::operator=(HudChanges&&) noexcept = default;
HudChanges::~HudChanges() = default;

HudRecord& HudChanges::write(std::uint32_t slot) {
  std::uint32_t& at = index_.edit(slot);
  if (at >= count_ || records_[at].slot != slot) {
    at = count_++;
    if (at == records_.size()) records_.emplace_back();
  }
  emptyHudRecord(records_[at], slot);
  return records_[at];
}

std::span<const HudRecord> HudChanges::records() const { return {records_.data(), count_}; }

std::size_t HudChanges::bytes() const {
  std::size_t total = 0;
  for (const HudRecord& record : records()) {
    total += sizeof(record) + record.shapes.size() * sizeof(HudShape) + record.words.size() * sizeof(HudWords) +
             record.text.size();
  }
  return total;
}

void HudChanges::merge(HudChanges& latest) {
  for (const HudRecord& record : latest.records()) write(record.slot) = record;
}

void HudChanges::clear() {
  for (; count_ > 0; --count_) emptyHudRecord(records_[count_ - 1], kNone);
}

}  // namespace tercet::detail
