// Each shape, in-betweens too, becomes a morph target. A channel's one percentage sets the weights of all its shapes.
#pragma once

#include "import/fbx/mesh.h"
#include "import/fbx/take.h"

namespace tercet::detail::fbx {

class BlendShapes {
 public:
  // Also writes the targets into the parts of `mesh`.
  BlendShapes(const Object& geometry, BuiltMesh& mesh, Document& document);

  std::size_t targetCount() const { return targetCount_; }

  // One for each channel.
  std::vector<Animated> percents(const Take& take) const;
  void weightsAt(std::span<const Animated> channelPercents, double time, std::span<double> weights) const;
  std::vector<double> savedWeights() const;

 private:
  // The percentage at which a target has its full weight. The mesh itself is a stop too, at 0, with no target.
  struct Stop {
    double percent = 0;
    int target = -1;
  };
  struct Channel {
    const Object* object = nullptr;
    double savedPercent = 0;
    std::vector<Stop> stops{};  // rising
  };
  class TargetWriter;

  void addChannel(const Object& channel, TargetWriter& writer, Document& document);

  std::vector<Channel> channels_;
  std::size_t targetCount_ = 0;
};

}  // namespace tercet::detail::fbx
