#pragma once

#include <tercet/assets/animation_clip.h>
#include <tercet/core/math.h>

#include <span>

namespace tercet::detail {

// The numbers in one of its values.
std::size_t widthOf(const AnimationTrack& track);

// Its value at `time` on the file's timeline. `value` is as long as the track is wide.
void sampleTrack(const AnimationTrack& track, float time, std::span<float> value);

// Sets the property that a position, rotation or scale track moves.
void sampleTrack(const AnimationTrack& track, float time, Transform& transform);

}  // namespace tercet::detail
