#pragma once

#include <memory>
#include <span>
#include <vector>

#include "assets/animation/pose_sampler.h"
#include "core/column.h"
#include "core/slab.h"
#include "frame/stage.h"

namespace tercet::detail {

// A weight set by hand. It wins over the clips'.
struct MorphSetting {
  std::uint32_t morph = 0;
  Changing<float> weight{};
};

// A slot's new state: an animated object, one of its bones, or, with no rig, neither. Its numbers are the rig's.
struct AnimationRecord {
  std::uint32_t slot = 0;
  std::shared_ptr<const Rig> rig{};
  std::uint32_t bone = kNone;  // the node of its parent's rig that it follows

  std::uint64_t serial = 0;  // the same in all of one object's records, until its mesh changes
  std::uint64_t tick = 0;    // the weights' steps hold only if this is the packet's
  double since = 0;          // the tick from which the timeline holds
  Timeline timeline{};
  std::vector<MorphSetting> morphs{};
};

// What a packet says about animated objects.
class AnimationChanges {
 public:
  std::span<const AnimationRecord> all() const { return {records_.data(), count_}; }
  std::size_t records() const { return count_; }
  std::size_t bytes() const;
  void clear();

  // An empty record for a slot that has none yet.
  AnimationRecord& add(std::uint32_t slot);

  // Takes in the next tick's, when the renderer is behind.
  void merge(const AnimationChanges& latest);

 private:
  std::vector<AnimationRecord> records_;  // those past the count keep their arrays for reuse
  std::size_t count_ = 0, indexed_ = 0;
  SparseColumn<std::uint32_t> index_;  // an entry left from another packet is told by the record that it points to
};

}  // namespace tercet::detail
