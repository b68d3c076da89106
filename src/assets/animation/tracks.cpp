#include "assets/animation/tracks.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tercet::detail {
namespace {

using Interpolation = AnimationTrack::Interpolation;

Vec4 fourAt(const float* numbers) { return {numbers[0], numbers[1], numbers[2], numbers[3]}; }
void storeFour(Vec4 four, std::span<float> value) { std::ranges::copy(std::span(&four.x, 4), value.begin()); }

// By the shorter way, at an even speed.
Vec4 turnBetween(Vec4 from, Vec4 to, float share) {
  if (glm::dot(from, to) < 0) to = -to;
  const float cosine = glm::dot(from, to);
  if (cosine > 0.9999f) return glm::mix(from, to, share);
  const float angle = std::acos(cosine);
  return from * std::sin((1 - share) * angle) + to * std::sin(share * angle);
}

// `key` is a key's three groups, and the next key's follow it.
void hermite(const float* key, float seconds, float t, std::span<float> value) {
  const std::size_t width = value.size();
  const float rise = t * t * (3 - 2 * t), leaving = t * (1 - t) * (1 - t) * seconds,
              arriving = t * t * (t - 1) * seconds;
  for (std::size_t i = 0; i < width; ++i) {
    value[i] = (1 - rise) * key[width + i] + leaving * key[2 * width + i] + arriving * key[3 * width + i] +
               rise * key[4 * width + i];
  }
}

void interpolate(const AnimationTrack& track, float time, std::span<float> value) {
  const std::size_t width = value.size(), groups = track.interpolation == Interpolation::Cubic ? 3 : 1;
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
  const float* key = track.values.data() + (next == 0 ? 0 : next - 1) * groups * width;
  if (next == 0 || next == track.times.size() || track.interpolation == Interpolation::Step) {
    std::copy_n(key + groups / 2 * width, width, value.begin());
    return;
  }
  const float seconds = track.times[next] - track.times[next - 1], share = (time - track.times[next - 1]) / seconds;
  if (track.interpolation == Interpolation::Cubic) {
    hermite(key, seconds, share, value);
  } else if (track.property == AnimationTrack::Property::Rotation) {
    storeFour(turnBetween(glm::normalize(fourAt(key)), glm::normalize(fourAt(key + 4)), share), value);
  } else {
    for (std::size_t i = 0; i < width; ++i) value[i] = key[i] * (1 - share) + key[width + i] * share;
  }
}

}  // namespace

std::size_t widthOf(const AnimationTrack& track) {
  return track.values.size() / (track.times.size() * (track.interpolation == Interpolation::Cubic ? 3 : 1));
}

void sampleTrack(const AnimationTrack& track, float time, std::span<float> value) {
  interpolate(track, time, value);
  if (track.property != AnimationTrack::Property::Rotation) return;
  const Vec4 turn = fourAt(value.data());
  const float length = glm::length(turn);
  storeFour(length > 0 && std::isfinite(length) ? turn / length : Vec4(0, 0, 0, 1), value);
}

void sampleTrack(const AnimationTrack& track, float time, Transform& transform) {
  std::array<float, 4> v{};
  if (track.property == AnimationTrack::Property::Rotation) {
    sampleTrack(track, time, v);
    transform.rotation = Quat(v[3], v[0], v[1], v[2]);
    return;
  }
  sampleTrack(track, time, std::span(v).first(3));
  (track.property == AnimationTrack::Property::Position ? transform.position : transform.scale) = {v[0], v[1], v[2]};
}

}  // namespace tercet::detail
