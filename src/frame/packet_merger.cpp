#include "frame/packet_merger.h"

#include <numeric>

namespace tercet::detail {
namespace {

template <class Records>
void indexAll(const Records& records, SparseColumn<std::uint32_t>& index) {
  for (std::uint32_t i = 0; i < records.size(); ++i) index.edit(records[i].slot()) = i;
}

template <class Records>
auto* find(Records& records, const SparseColumn<std::uint32_t>& index, std::uint32_t slot) {
  const std::uint32_t at = index[slot];
  return at < records.size() && records[at].slot() == slot ? &records[at] : nullptr;
}

// Replaces the slot's record or adds one, and returns where it lies.
template <class Records>
std::uint32_t put(Records& records, SparseColumn<std::uint32_t>& index, const typename Records::value_type& record) {
  if (auto* old = find(records, index, record.slot())) {
    *old = record;
  } else {
    index.edit(record.slot()) = static_cast<std::uint32_t>(records.size());
    records.push_back(record);
  }
  return index[record.slot()];
}

}  // namespace

void PacketMerger::merge(Packet& waiting, Packet& latest) {
  if (waiting.span == 1) beginWith(waiting);

  for (const LookRecord& record : latest.looks) put(waiting.looks, looks_, record);
  for (StateRecord record : latest.states) {
    // A scale that waits for this slot was its last owner's.
    ScaleRecord* scale = find(waiting.scales, scales_, record.slot());
    if (scale && (record.tag & StateRecord::kSpawned)) scale->scale = {.value = Vec3(1)};
    if (const StateRecord* old = find(waiting.states, states_, record.slot()))
      record.tag |= old->tag & StateRecord::kSpawned;
    put(waiting.states, states_, record);
  }
  for (const ScaleRecord& record : latest.scales) put(waiting.scales, scales_, record);

  for (const std::uint32_t at : moving_) waiting.poses[at].tag |= PoseRecord::kSettled;
  moving_.clear();
  for (PoseRecord record : latest.poses) {
    if (const PoseRecord* old = find(waiting.poses, poses_, record.slot())) record.tag |= old->tag & PoseRecord::kCut;
    moving_.push_back(put(waiting.poses, poses_, record));
  }

  waiting.animation.merge(latest.animation);
  waiting.lights.merge(latest.lights);
  waiting.effects.merge(latest.effects);
  waiting.hud.merge(latest.hud);
  waiting.particles.merge(latest.particles, latest.seconds(-kMaxPhase));
  waiting.velocities.swap(latest.velocities);
  if (!latest.betweenTicks) {
    waiting.betweenTicks = false;
    waiting.lines.swap(latest.lines);
    waiting.labels.swap(latest.labels);
    waiting.labelText.swap(latest.labelText);
  }
  waiting.stage = latest.stage;
  waiting.tick = latest.tick;
  waiting.due = latest.due;
  waiting.sent = latest.sent;
  waiting.span += latest.span;
}

void PacketMerger::beginWith(const Packet& waiting) {
  indexAll(waiting.looks, looks_);
  indexAll(waiting.states, states_);
  indexAll(waiting.scales, scales_);
  indexAll(waiting.poses, poses_);
  moving_.resize(waiting.poses.size());
  std::iota(moving_.begin(), moving_.end(), 0u);
}

}  // namespace tercet::detail
