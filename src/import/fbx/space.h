// From the file's axes and unit to ours. Every node, vertex and matrix is converted, so no node is added to do it.
#pragma once

#include "import/fbx/node_pose.h"

namespace tercet::detail::fbx {

class Space {
 public:
  explicit Space(const Document& document);

  // Metres in one unit of the file's world.
  double unit() const { return unit_; }

  // For a vertex, or anything else within a node.
  glm::dmat4 toEngine() const { return glm::dmat4(axes_ * innerUnit_); }

  // For a matrix from one node's space to another's.
  glm::dmat4 convert(const glm::dmat4& matrix) const;
  Pose convert(const Pose& pose, bool isRoot) const;
  glm::dvec3 direction(glm::dvec3 inFile) const { return axes_ * inFile; }

 private:
  glm::dmat3 axes_{0};
  double unit_ = 0.01;
  double innerUnit_ = 0.01;  // below the roots; it differs when their scale is only a change of unit
};

// These refuse what does not fit in floats.
float narrow(double number);
Vec3 narrow(glm::dvec3 vector);
Mat4 narrow(const glm::dmat4& matrix);
Transform narrow(const Pose& pose);

}  // namespace tercet::detail::fbx
