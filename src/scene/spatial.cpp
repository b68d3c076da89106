#include <tercet/scene/node.h>

#include "scene/finite.h"
#include "scene/scene_graph.h"

namespace tercet {

using detail::kNone;
using detail::SceneGraph;
using detail::Transforms;

namespace {

// The space that an object's local pose is given in.
struct ParentSpace {
  Quat rotation = kNoRotation;
  bool distorted = false;  // by a non-uniform or negative scale, so that `rotation` does not describe it

  ParentSpace(const SceneGraph& graph, std::uint32_t slot) {
    while ((slot = graph.hierarchy.parent(slot)) != kNone) {
      const Vec3 scale = graph.transforms.scale(slot);
      rotation = graph.transforms.rotation(slot) * rotation;
      distorted |= scale.x < 0 || scale != Vec3(scale.x);
    }
  }
};

Mat4 parentMatrix(const SceneGraph& graph, std::uint32_t slot) {
  const std::uint32_t parent = graph.hierarchy.parent(slot);
  return parent == kNone ? Mat4(1) : graph.worldMatrix(parent);
}

// The rotation whose forward is where `space` takes that of `rotation`, and whose up is as near as it can be.
Quat carried(const Mat3& space, Quat rotation) {
  return lookRotation(space * (rotation * kForward), space * (rotation * kUp));
}

}  // namespace

detail::Handle detail::handleOf(const Spatial* object) {
  if (!object) return {};
  const SceneGraph& graph = *object->graph_;
  return graph.handle(object->slot_, graph.entry(object->slot_).generation & ~1u);
}

void detail::failStaleRef(const Handle& handle) {
  fail(handle.place != 0 ? "a Ref was used after its object had been destroyed; test it first, as in `if (ref)`"
                         : "an empty Ref was used; test it first, as in `if (ref)`");
}

// A move that is held back names its object.
Spatial::~Spatial() { graph_->transforms.moves().catchUp(); }

World& Spatial::world() const { return graph_->world; }

const std::string& Spatial::name() const { return graph_->names.name(slot_); }
void Spatial::setName(std::string_view name) { graph_->names.set(slot_, name); }

std::string Spatial::path() const {
  std::vector<std::string_view> names;
  for (std::uint32_t at = slot_; at != detail::kRootSlot; at = graph_->hierarchy.parent(at))
    names.emplace_back(graph_->names.name(at));
  std::string path;
  for (; !names.empty(); names.pop_back()) path.append("/").append(names.back());
  return path.empty() ? "/" : path;
}

Ref<Node> Spatial::parent() const {
  const std::uint32_t parent = graph_->hierarchy.parent(slot_);
  return parent == kNone ? nullptr : static_cast<Node*>(graph_->object(parent));
}

void Spatial::detach(Keep keep) {
  if (slot_ != detail::kRootSlot) graph_->reparent(*this, *graph_->object(detail::kRootSlot), keep);
}

void Spatial::destroy() { graph_->doom(slot_); }
bool Spatial::destroyed() const { return graph_->doomed(slot_); }

Vec3 Spatial::scale() const { return graph_->transforms.scale(slot_); }

void Spatial::setScale(Vec3 scale) { graph_->transforms.setScale(slot_, scale); }

void Spatial::setTransform(const Transform& transform) {
  setPose(transform.position, transform.rotation);
  setScale(transform.scale);
}

void Spatial::teleport(Vec3 position, Quat rotation) {
  setPose(position, rotation);
  graph_->transforms.note(slot_, Transforms::kCut);
}

Mat4 Spatial::worldMatrix() const { return graph_->worldMatrix(slot_); }

Vec3 Spatial::worldPosition() const {
  Vec3 point = position();
  for (std::uint32_t at = slot_; (at = graph_->hierarchy.parent(at)) != kNone;) {
    const Transforms& transforms = graph_->transforms;
    point = transforms.pose(at).position + transforms.rotation(at) * (transforms.scale(at) * point);
  }
  return point;
}

Quat Spatial::worldRotation() const {
  const ParentSpace space(*graph_, slot_);
  return space.distorted ? carried(Mat3(parentMatrix(*graph_, slot_)), rotation()) : space.rotation * rotation();
}

// Below a parent that is scaled to nothing or not finite, these two have no answer and leave the pose alone.
void Spatial::setWorldPosition(Vec3 position) {
  const Mat4 space = parentMatrix(*graph_, slot_);
  if (detail::hasInverse(space)) setPosition(glm::inverse(Mat3(space)) * (position - Vec3(space[3])));
}

void Spatial::setWorldRotation(Quat rotation) {
  if (const ParentSpace space(*graph_, slot_); !space.distorted && detail::isModest(space.rotation * kUp))
    return setRotation(glm::conjugate(space.rotation) * rotation);
  const Mat4 space = parentMatrix(*graph_, slot_);
  if (detail::hasInverse(space)) setRotation(carried(glm::inverse(Mat3(space)), rotation));
}

void Spatial::lookAt(Vec3 target, Vec3 up) {
  if (const Vec3 from = worldPosition(); target != from) setWorldRotation(lookRotation(target - from, up));
}

bool Spatial::visible() const { return !hidden_; }

void Spatial::setVisible(bool visible) {
  if (std::exchange(hidden_, !visible) == visible) graph_->noteState(slot_);
}

Layers Spatial::layers() const { return graph_->layers[slot_]; }

void Spatial::setLayers(Layers layers) {
  if (layers == this->layers()) return;
  graph_->layers.edit(slot_) = layers;
  graph_->noteState(slot_);
}

bool Spatial::awake() const { return !asleep_; }

void Spatial::setAwake(bool awake) {
  asleep_ = !awake;
  awake ? graph_->updates.wake(slot_) : graph_->updates.putToSleep(slot_);
}

}  // namespace tercet
