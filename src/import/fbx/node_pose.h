// A Model's own transform, folded from its pivots, offsets and three rotations into one move, turn and scale.
#pragma once

#include "import/fbx/take.h"

namespace tercet::detail::fbx {

struct Pose {
  glm::dvec3 position{0};
  glm::dquat rotation = kUnturned;
  glm::dvec3 scale{1};

  glm::dmat4 matrix() const;
};

// One pose whose matrix is `matrix`, or a parent and a child if it shears. It must not be singular.
std::vector<Pose> posesFor(const glm::dmat4& matrix);

// What moves a Model's mesh, light or camera, but not its children.
Pose geometricPose(const Object& model);

// Whether NodePose follows the animation of a Model's property of this name.
bool isPoseProperty(std::string_view name);

class NodePose {
 public:
  NodePose(const Object& model, const Take& take);

  Pose at(double time) const;
  glm::dvec3 scaleAt(double time) const { return scaleRange_.limit(scale().at(time)); }

  const Animated& scale() const;
  std::span<const Animated> properties() const { return properties_; }

 private:
  struct Range {
    glm::dvec3 low{-1e300}, high{1e300};

    glm::dvec3 limit(glm::dvec3 value) const { return glm::min(glm::max(value, low), high); }
  };
  static Range readRange(const Properties& properties, std::string_view prefix);

  std::array<Animated, 9> properties_;
  Range translationRange_, rotationRange_, scaleRange_;
};

}  // namespace tercet::detail::fbx
