// The file's Models as a tree of plain nodes, in which every child inherits the whole of its parent's transform.
//
// FBX lets a child apply its parent's scale after its own rotation, or not at all. Where that scale is uniform and
// still, the child's own scale makes up the difference. Elsewhere the parent is split into a node that moves and turns
// and, within it, one that scales; such a child hangs from the outer one. Nothing is divided by a scale that changes.
#pragma once

#include <set>

#include "import/fbx/space.h"

namespace tercet::detail::fbx {

// The product of some Models' scales.
struct ScaleProduct {
  glm::dvec3 still{1};
  std::vector<const Object*> changing{};
};

struct RigNode {
  enum class Part : std::uint8_t { Whole, Unscaled, Scale };

  std::string name{};
  int parent = -1;
  bool visible = true;

  const Object* model = nullptr;  // without one, the pose is `fixed`
  Part part = Part::Whole;
  ScaleProduct stretch{};    // of its position, when it hangs from an unscaled parent
  ScaleProduct inherited{};  // scale that it applies after its own rotation
  glm::dvec3 undo{1};        // cancels a parent's still, uniform scale
  Pose fixed{};
  glm::dquat turn = kUnturned;  // in our axes and by right angles: aims a light or camera along -Z

  glm::dmat4 world{1};  // as saved, in the file's space
  bool worldChanges = false;
};

// A node's pose in the file's space, as a take changes it.
class RigPose {
 public:
  RigPose(const RigNode& node, const Take& take);

  Pose at(double time) const;
  std::vector<const Animated*> properties() const;

 private:
  const RigNode& node_;
  std::vector<NodePose> own_;  // none or one
  std::vector<NodePose> stretch_, inherited_;
};

class Rig {
 public:
  Rig(Document& document, const std::deque<Take>& takes);

  const std::vector<RigNode>& nodes() const { return nodes_; }
  const RigNode& operator[](int node) const { return nodes_[static_cast<std::size_t>(node)]; }

  // Each Model with the node that has its world transform, parents first.
  const std::vector<std::pair<const Object*, int>>& models() const { return models_; }
  int nodeOf(const Object* model) const;  // or -1

  int addFixed(std::string name, int parent, const Pose& pose);
  void setTurn(int node, glm::dquat turn) { nodes_[static_cast<std::size_t>(node)].turn = turn; }

  // Copies `originals` and their ancestors under `parent`, and returns the copies. They move as the originals do.
  std::vector<int> copyUnder(int parent, std::span<const int> originals);

  // In our axes and metres.
  Pose convert(const RigNode& node, const Pose& pose) const;
  Pose savedPose(const RigNode& node) const { return convert(node, RigPose(node, Take()).at(0)); }
  const Space& space() const { return space_; }

 private:
  struct Parent;
  void findChanges(const std::deque<Take>& takes);
  void addModel(const Object& model, const Parent& parent, bool visible, int depth);
  int add(RigNode node);

  Document& document_;
  Space space_;
  std::vector<RigNode> nodes_;
  std::vector<std::pair<const Object*, int>> models_;
  std::map<const Object*, int> nodeOf_;
  std::set<const Object*> poseChanges_, scaleChanges_;  // in any take
  Budget nodeBudget_{kNodeLimit};
};

}  // namespace tercet::detail::fbx
