#include "import/fbx/rig.h"

#include <cmath>

namespace tercet::detail::fbx {
namespace {

// The values of InheritType.
enum Inheritance : std::int64_t { kScaleAfterRotation = 0, kWholeTransform = 1, kNoParentScale = 2 };

Inheritance inheritanceOf(const Object& model) {
  const std::int64_t code = model.properties.integer("InheritType", kWholeTransform);
  return code == kScaleAfterRotation || code == kNoParentScale ? static_cast<Inheritance>(code) : kWholeTransform;
}

bool nearlyEqual(glm::dvec3 a, glm::dvec3 b) { return glm::distance(a, b) <= 2e-6 * glm::length(a); }

bool isStillAndUniform(const ScaleProduct& scale) {
  return scale.changing.empty() && std::abs(scale.still.x) > 1e-6 &&
         nearlyEqual(scale.still, glm::dvec3(scale.still.x));
}

glm::dvec3 productAt(glm::dvec3 still, const std::vector<NodePose>& changing, double time) {
  for (const NodePose& pose : changing) still *= pose.scaleAt(time);
  return still;
}

}  // namespace

RigPose::RigPose(const RigNode& node, const Take& take) : node_(node) {
  if (node.model) own_.emplace_back(*node.model, take);
  stretch_.reserve(node.stretch.changing.size());
  for (const Object* model : node.stretch.changing) stretch_.emplace_back(*model, take);
  inherited_.reserve(node.inherited.changing.size());
  for (const Object* model : node.inherited.changing) inherited_.emplace_back(*model, take);
}

Pose RigPose::at(double time) const {
  if (own_.empty()) return node_.fixed;
  const glm::dvec3 inherited = productAt(node_.inherited.still, inherited_, time);
  if (node_.part == RigNode::Part::Scale) return {.scale = own_[0].scaleAt(time) * inherited};
  Pose pose = own_[0].at(time);
  pose.position *= productAt(node_.stretch.still, stretch_, time);
  pose.scale = node_.part == RigNode::Part::Whole ? pose.scale * inherited * node_.undo : node_.undo;
  return pose;
}

std::vector<const Animated*> RigPose::properties() const {
  std::vector<const Animated*> all;
  all.reserve(9 + stretch_.size() + inherited_.size());
  for (const NodePose& own : own_) {
    for (const Animated& property : own.properties()) {
      if (node_.part != RigNode::Part::Scale || &property == &own.scale()) all.push_back(&property);
    }
  }
  for (const NodePose& ancestor : stretch_) all.push_back(&ancestor.scale());
  for (const NodePose& ancestor : inherited_) all.push_back(&ancestor.scale());
  return all;
}

struct Rig::Parent {
  int node = -1;
  int unscaled = -1;         // if it is split
  ScaleProduct inherited{};  // what it applies after its own rotation, without its own scale
  ScaleProduct scale{};      // and with it
};

Rig::Rig(Document& document, const std::deque<Take>& takes) : document_(document), space_(document) {
  findChanges(takes);
  for (const Object* root : document.root().all("Model")) addModel(*root, {}, true, 1);
  for (const Object& object : document.objects()) {
    if (object.kind == "Model" && nodeOf(&object) < 0) {
      document.warn("{} is not connected to the scene's root, and is left out", object.label());
    }
  }
}

void Rig::findChanges(const std::deque<Take>& takes) {
  for (const Take& take : takes) {
    for (const auto& [target, inputs] : take.targets()) {
      if (target.first->kind != "Model" || !isPoseProperty(target.second)) continue;
      const bool isScale = target.second == "Lcl Scaling";
      const Animated property =
          isScale ? NodePose(*target.first, take).scale() : take.property(*target.first, target.second);
      if (!property.moves() && nearlyEqual(property.saved, property.at(0))) continue;
      poseChanges_.insert(target.first);
      if (isScale) scaleChanges_.insert(target.first);
    }
  }
}

void Rig::addModel(const Object& model, const Parent& parent, bool visible, int depth) {
  if (nodeOf(&model) >= 0) {
    document_.warn("{} has more than one parent, or is its own ancestor; it is placed only once", model.label());
    return;
  }
  if (depth > kMaxNodeDepth) refuseAt(*model.record, "is over the limit of {} levels of nodes", kMaxNodeDepth);
  const std::vector<const Object*> children = model.all("Model");
  RigNode node{.name = model.name, .parent = parent.node, .model = &model};
  node.visible = visible && model.properties.flag("Visibility", true) && model.properties.flag("Show", true);
  if (const Inheritance mode = inheritanceOf(model); mode != kWholeTransform) {
    node.inherited = mode == kScaleAfterRotation ? parent.scale : parent.inherited;
    if (parent.unscaled >= 0) {
      node.parent = parent.unscaled;
      node.stretch = parent.scale;
    } else {
      node.undo = 1.0 / parent.scale.still;
    }
  }

  Parent self{.inherited = node.inherited, .scale = node.inherited};
  if (scaleChanges_.contains(&model)) {
    self.scale.changing.push_back(&model);
  } else {
    self.scale.still *= NodePose(model, Take()).scaleAt(0);
  }
  const auto inheritsWhole = [](const Object* child) { return inheritanceOf(*child) == kWholeTransform; };
  if (!isStillAndUniform(self.scale) && !std::ranges::all_of(children, inheritsWhole)) {
    RigNode outer = node;
    outer.name += ":unscaled";
    outer.part = RigNode::Part::Unscaled;
    outer.inherited = {};
    node.parent = self.unscaled = add(std::move(outer));
    node.part = RigNode::Part::Scale;
    node.stretch = {};
  }
  self.node = nodeOf_[&model] = add(std::move(node));
  models_.emplace_back(&model, self.node);
  for (const Object* child : children)
    addModel(*child, self, model.type != "LodGroup" || child == children[0], depth + 1);
}

int Rig::add(RigNode node) {
  constexpr std::uint64_t kCostOfAScale = 64;
  nodeBudget_.spend(1);
  document_.baking.spend(kCostOfAScale * (node.stretch.changing.size() + node.inherited.changing.size()));
  node.world = RigPose(node, Take()).at(0).matrix();
  node.worldChanges = poseChanges_.contains(node.model);
  if (node.parent >= 0) {
    node.world = (*this)[node.parent].world * node.world;
    node.worldChanges |= (*this)[node.parent].worldChanges;
  }
  nodes_.push_back(std::move(node));
  return static_cast<int>(nodes_.size()) - 1;
}

int Rig::nodeOf(const Object* model) const {
  const auto found = nodeOf_.find(model);
  return found == nodeOf_.end() ? -1 : found->second;
}

int Rig::addFixed(std::string name, int parent, const Pose& pose) {
  return add({.name = std::move(name), .parent = parent, .fixed = pose});
}

std::vector<int> Rig::copyUnder(int parent, std::span<const int> originals) {
  std::map<int, int> copies{{-1, parent}};
  for (int node : originals) {
    while (copies.emplace(node, -1).second) node = (*this)[node].parent;
  }
  for (auto& [original, copy] : copies) {
    if (original < 0) continue;
    RigNode node = (*this)[original];
    node.name += ":carried";
    node.parent = copies[node.parent];
    copy = add(std::move(node));
  }
  std::vector<int> found;
  found.reserve(originals.size());
  for (const int node : originals) found.push_back(copies[node]);
  return found;
}

Pose Rig::convert(const RigNode& node, const Pose& pose) const {
  Pose converted = space_.convert(pose, node.parent < 0);
  if (node.turn == kUnturned) return converted;
  const glm::dmat3 axes = glm::mat3_cast(node.turn);
  const glm::dvec3 scale = converted.scale;
  for (int i = 0; i < 3; ++i) converted.scale[i] = glm::dot(glm::round(glm::abs(axes[i])), scale);
  converted.rotation *= node.turn;
  return converted;
}

}  // namespace tercet::detail::fbx
