// Animated models made in code.
#pragma once

#include <tercet/tercet.h>

#include "assets/model_data.h"

namespace tercet::test {

using Property = AnimationTrack::Property;
using Interpolation = AnimationTrack::Interpolation;

struct WormOptions {
  std::uint64_t seed = 1;
  int weights = 3;  // for each vertex; with 0 each joint carries a rigid ring
  int morphs = 0;
  bool dual = false, flat = false, scales = false, mirrored = false, flips = false, levels = false;
};

// A tube 3 metres long on a chain of joints named "joint 0" to "joint 5", with three clips of random keys that last
// for 1 second: "Linear", "Step" and "Cubic".
ModelContents worm(const WormOptions& options = {});

// A square of 1 metre on the node "hand", which is 2 metres along X from "arm". Its morph target "wide" moves its right
// edge 1 metre further. "Slide" moves the arm along X at 1 metre a second for 2 seconds, "Lift" holds it at a Y of 2
// for 1 second, and "Spin" turns it once about Z in 1 second.
ModelContents arm();

detail::ModelData dataOf(const ModelContents& contents);

// What a seeded run of cases has in its turn.
WormOptions wormCase(int number);

}  // namespace tercet::test
