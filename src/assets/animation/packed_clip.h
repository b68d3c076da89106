#pragma once

#include <tercet/assets/animation_clip.h>

#include <span>

#include "core/float4.h"

namespace tercet::detail {

// What clips set.
struct LocalPose {
  std::vector<Float4> values;  // for each of a Rig's links: its position, its rotation and its scale
  std::vector<float> weights;  // of morph targets
};

// Tracks laid out to be sampled quickly. Those with the same times share one search, and each key's values adjoin.
class PackedClip {
 public:
  struct Source {
    const AnimationTrack* track;  // it must outlive the clip
    std::uint32_t target;         // in a LocalPose's values or weights; no two are the same
  };

  PackedClip(std::span<const Source> sources, float start, float end);

  float duration() const { return duration_; }

  // `time` is from the clip's start. What has no track is left as it is.
  void sample(float time, LocalPose& pose) const;

 private:
  struct Group {
    std::span<const float> times{};
    bool steps = false;
    std::size_t turns = 0;  // how many of the targets, from the first, are rotations
    std::vector<std::uint32_t> targets{};
    std::vector<Float4> values{};
  };

  static Group pack(std::vector<Source> sources, std::span<const float> times);
  static void sample(const Group& group, float time, Float4* values);

  float start_, duration_;
  std::vector<Group> groups_;
  std::vector<Source> others_;  // cubic tracks and morph weights
};

}  // namespace tercet::detail
