// Turns a function of curves into linear keys: samples it on every key and frame, samples more wherever a straight
// line would stray, then drops the samples that their neighbours imply.
#pragma once

#include <tercet/assets/animation_clip.h>

#include "core/function_ref.h"
#include "import/fbx/take.h"

namespace tercet::detail::fbx {

// Some of the function's numbers, which make one track.
struct TrackShape {
  AnimationTrack::Property property = AnimationTrack::Property::Position;
  std::size_t width = 3;
  double size = 1;  // errors are measured as a share of this
};

// Writes the numbers of all the tracks, one after another, for a time in ticks.
using TrackFunction = FunctionRef<void(double, std::span<double>)>;

class Baker {
 public:
  // With `wholeTimeline`, tracks also cover the keys and the scene's time that lie outside the take.
  Baker(Document& document, const Take& take, bool wholeTimeline);

  // A track that only holds its part of `saved` is left out.
  std::vector<AnimationTrack> bake(std::span<const Animated* const> inputs, std::span<const TrackShape> shapes,
                                   std::span<const double> saved, TrackFunction function) const;

 private:
  Document& document_;
  double ticksPerFrame_;
  double from_, to_;              // what is baked of a curve that never ends
  double earliestKey_, lastKey_;  // and of any other
};

}  // namespace tercet::detail::fbx
