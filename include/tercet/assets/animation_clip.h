#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tercet {

// How one property of one of a model's nodes changes. Before its first key and after its last, it holds their values.
struct AnimationTrack {
  enum class Property : std::uint8_t { Position, Rotation, Scale, MorphWeights };
  enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

  int node = 0;
  Property property = Property::Position;
  Interpolation interpolation = Interpolation::Linear;
  std::vector<float> times{};  // seconds on the file's own timeline, never falling; at least one

  // For each key: three numbers, a quaternion as x y z w, or a weight for each of the mesh's morph targets.
  // A cubic key has three such groups, as in glTF: its slope in, its value, its slope out.
  std::vector<float> values{};
};

struct AnimationClip {
  std::string name{};
  float start = 0, end = 0;  // what is played, on the file's own timeline; tracks may reach beyond
  std::vector<AnimationTrack> tracks{};

  float duration() const { return end - start; }
};

}  // namespace tercet
