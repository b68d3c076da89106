#include "assets/animation/node_ranges.h"

#include <algorithm>

#include "assets/animation/tracks.h"

namespace tercet::detail {
namespace {

void widen(Vec2& range, float value) { range = {std::min(range.x, value), std::max(range.y, value)}; }

// Of one of a track's numbers. A cubic stays between its Bezier control points.
Vec2 rangeOfNumber(const AnimationTrack& track, std::size_t number) {
  const bool cubic = track.interpolation == AnimationTrack::Interpolation::Cubic;
  const std::size_t width = widthOf(track), stride = cubic ? 3 * width : width, keys = track.times.size();
  const float* const values = track.values.data() + number + (cubic ? width : 0);
  Vec2 range(*values);
  for (std::size_t key = 0; key < keys; ++key) {
    const float* const value = values + key * stride;
    widen(range, *value);
    if (!cubic || key + 1 == keys) continue;
    const float third = (track.times[key + 1] - track.times[key]) / 3;
    widen(range, *value + value[width] * third);
    widen(range, value[stride] - value[2 * width] * third);
  }
  return range;
}

void addTrack(const AnimationTrack& track, const ModelNode& node, NodeRange& range) {
  using Property = AnimationTrack::Property;
  if (track.property == Property::MorphWeights) {
    range.morphWeights.resize(widthOf(track), Vec2(0));
    for (std::size_t i = 0; i < range.morphWeights.size(); ++i) {
      const Vec2 own = rangeOfNumber(track, i);
      widen(range.morphWeights[i], own.x);
      widen(range.morphWeights[i], own.y);
    }
    return;
  }
  const Vec2 x = rangeOfNumber(track, 0), y = rangeOfNumber(track, 1), z = rangeOfNumber(track, 2);
  if (track.property == Property::Rotation) {
    const Quat q = node.transform.rotation;
    range.turns |= x != Vec2(q.x) || y != Vec2(q.y) || z != Vec2(q.z) || rangeOfNumber(track, 3) != Vec2(q.w);
  } else {
    (track.property == Property::Position ? range.position : range.scale).add(Aabb{{x.x, y.x, z.x}, {x.y, y.y, z.y}});
  }
}

}  // namespace

float NodeRange::largestScale() const {
  const Vec3 most = glm::max(-scale.min, scale.max);
  return std::max({most.x, most.y, most.z});
}

bool NodeRange::canFlip() const {
  const bool negative = glm::any(glm::lessThan(scale.min, Vec3(0)));
  return negative && glm::any(glm::lessThanEqual(scale.min * scale.max, Vec3(0)));
}

std::vector<NodeRange> rangesOf(std::span<const ModelNode> nodes, std::span<const AnimationClip> clips) {
  std::vector<NodeRange> ranges(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    ranges[i].position.add(nodes[i].transform.position);
    ranges[i].scale.add(nodes[i].transform.scale);
  }
  for (const AnimationClip& clip : clips) {
    for (const AnimationTrack& track : clip.tracks) {
      const auto node = static_cast<std::size_t>(track.node);
      addTrack(track, nodes[node], ranges[node]);
    }
  }
  return ranges;
}

}  // namespace tercet::detail
