#include "assets/animation/packed_clip.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "assets/animation/tracks.h"

namespace tercet::detail {
namespace {

bool isTurn(const PackedClip::Source& source) { return source.track->property == AnimationTrack::Property::Rotation; }

bool isConstant(const AnimationTrack& track) {
  const auto second = track.values.begin() + static_cast<std::ptrdiff_t>(widthOf(track));
  return std::equal(second, track.values.end(), track.values.begin());
}

// The weights of a spherical interpolation, sin(share x angle) / sin(angle), as a series in 1 - cos(angle).
class SlerpSeries {
 public:
  explicit SlerpSeries(float share) : shares_(1 - share, share, 0, 0) {
    const Float4 squared = shares_ * shares_;
    first_ = shares_ * (Float4(1) - squared) * Float4(1.0f / 3);
    second_ = first_ * (Float4(4) - squared) * Float4(1.0f / 10);
    third_ = second_ * (Float4(9) - squared) * Float4(1.0f / 21);
  }

  // Both have a length of 1, and are on the same side.
  Float4 between(Float4 from, Float4 to) const {
    const Float4 x = Float4(1) - (from * to).sum();
    Float4 weights = shares_ + x * (first_ + x * (second_ + x * third_));
    if (x.get<0>() > kLargestGap) [[unlikely]] {
      const float angle = std::acos(1 - x.get<0>());
      weights = Float4(std::sin(shares_.get<0>() * angle), std::sin(shares_.get<1>() * angle), 0, 0) /
                Float4(std::sin(angle));
    }
    return from * weights.splat<0>() + to * weights.splat<1>();
  }

 private:
  // Keys about 50 degrees apart. Up to there the series is as exact as a float.
  static constexpr float kLargestGap = 0.1f;

  Float4 shares_, first_, second_, third_;
};

}  // namespace

PackedClip::PackedClip(std::span<const Source> sources, float start, float end)
    : start_(start), duration_(end - start) {
  std::map<std::pair<AnimationTrack::Interpolation, std::vector<float>>, std::vector<Source>> alike;
  std::vector<Source> constant;
  for (const Source& source : sources) {
    const AnimationTrack& track = *source.track;
    if (track.property == AnimationTrack::Property::MorphWeights ||
        track.interpolation == AnimationTrack::Interpolation::Cubic) {
      others_.push_back(source);
    } else {
      (isConstant(track) ? constant : alike[{track.interpolation, track.times}]).push_back(source);
    }
  }
  groups_.reserve(alike.size() + 1);
  for (const auto& [key, members] : alike) groups_.push_back(pack(members, members[0].track->times));
  if (!constant.empty()) groups_.push_back(pack(constant, std::span(constant[0].track->times).first(1)));
}

PackedClip::Group PackedClip::pack(std::vector<Source> sources, std::span<const float> times) {
  Group group{.times = times, .steps = sources[0].track->interpolation == AnimationTrack::Interpolation::Step};
  group.turns =
      static_cast<std::size_t>(std::stable_partition(sources.begin(), sources.end(), isTurn) - sources.begin());
  group.targets.reserve(sources.size());
  for (const Source& source : sources) group.targets.push_back(source.target);
  group.values.reserve(times.size() * sources.size());
  for (std::size_t key = 0; key < times.size(); ++key) {
    for (const Source& source : sources) {
      const float* const v = &source.track->values[key * (isTurn(source) ? 4 : 3)];
      Float4 value(v[0], v[1], v[2], isTurn(source) ? v[3] : 0);
      if (isTurn(source)) {
        const bool away = key > 0 && (value * group.values[group.values.size() - sources.size()]).sum().get<0>() < 0;
        value = value * Float4((away ? -1.0f : 1.0f) / std::sqrt((value * value).sum().get<0>()));
      }
      group.values.push_back(value);
    }
  }
  return group;
}

void PackedClip::sample(float time, LocalPose& pose) const {
  time += start_;
  for (const Group& group : groups_) sample(group, time, pose.values.data());
  for (const auto& [track, target] : others_) {
    if (track->property == AnimationTrack::Property::MorphWeights) {
      sampleTrack(*track, time, std::span(pose.weights).subspan(target, widthOf(*track)));
    } else {
      std::array<float, 4> value{};
      sampleTrack(*track, time, std::span(value).first(widthOf(*track)));
      pose.values[target] = Float4(value[0], value[1], value[2], value[3]);
    }
  }
}

void PackedClip::sample(const Group& group, float time, Float4* values) {
  // A search with no branch to guess wrongly: each character is at another time.
  std::size_t key = 0;
  for (std::size_t left = group.times.size(); left > 1; left -= left / 2)
    key += group.times[key + left / 2] <= time ? left / 2 : 0;

  const std::size_t width = group.targets.size(), turns = group.turns;
  const std::uint32_t* const targets = group.targets.data();
  const Float4* const from = group.values.data() + key * width;
  if (group.steps || key + 1 == group.times.size() || time <= group.times[key]) {
    for (std::size_t i = 0; i < width; ++i) values[targets[i]] = from[i];
    return;
  }
  const float share = (time - group.times[key]) / (group.times[key + 1] - group.times[key]);
  const Float4* const to = from + width;
  const SlerpSeries series(share);
  for (std::size_t i = 0; i < turns; ++i) values[targets[i]] = series.between(from[i], to[i]);
  for (std::size_t i = turns; i < width; ++i) values[targets[i]] = from[i] * Float4(1 - share) + to[i] * Float4(share);
}

}  // namespace tercet::detail
