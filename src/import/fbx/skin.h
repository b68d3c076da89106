#pragma once

#include <tercet/assets/mesh_model.h>

#include "import/fbx/mesh.h"
#include "import/fbx/rig.h"

namespace tercet::detail::fbx {

// The joints of one Geometry, which several nodes may show.
class SkinBinding {
 public:
  // Also writes the weights into the parts of `mesh`, if it is skinned.
  SkinBinding(const Object& geometry, BuiltMesh& mesh, const Rig& rig, Document& document);

  bool empty() const { return joints_.empty(); }
  std::size_t jointCount() const { return joints_.size(); }

  // For the mesh as `node` shows it. This may add nodes to the rig.
  Skin skinFor(int node, Rig& rig, const Document& document) const;

 private:
  struct Influence;
  std::vector<Influence> readClusters(const Object& skin, std::size_t points, const Rig& rig, Document& document);
  void writeWeights(std::vector<Influence> influences, BuiltMesh& mesh, Document& document);
  bool leavesBindPose(const RigNode& node) const;

  std::vector<int> joints_;
  std::vector<Mat4> inverseBinds_;
  glm::dmat4 meshAtBind_{0};     // its world transform, in the file's space; singular if unknown
  bool hasLoosePoints_ = false;  // they follow one more joint: the mesh's own node
};

}  // namespace tercet::detail::fbx
