#include <tercet/world/world.h>

#include <algorithm>

#include "assets/animation/placement.h"
#include "world/lights/light_spawning.h"

namespace tercet {
namespace {

// Many exporters write a clip even when nothing moves.
bool isAnimatedModel(const MeshModel& model) {
  const auto deforms = [&](const ModelNode& node) {
    const std::span<const MeshData> parts = detail::partsOf(model, node);
    return node.skin >= 0 || (!parts.empty() && !parts[0].morphTargets.empty());
  };
  return std::ranges::any_of(model.nodes(), deforms) ||
         std::ranges::any_of(model.animations(), [](const AnimationClip& clip) { return !clip.tracks.empty(); });
}

void attachOptics(const MeshModel& model, const ModelNode& node, Node& object) {
  if (node.light >= 0) detail::attachModelLight(object, model.lights()[static_cast<std::size_t>(node.light)]);
  if (node.camera < 0) return;
  const Ref<Camera> camera = object.world().spawn<Camera>(object.name());
  camera->setLens(model.cameras()[static_cast<std::size_t>(node.camera)]);
  object.attach(camera);
}

void spawnAnimated(const MeshModel& model, WorldObject& top) {
  const std::shared_ptr<const AnimatedMesh> mesh = model.animated();
  top.setMesh(mesh);
  const std::vector<detail::NodePose> poses = detail::poseNodes(model.nodes(), nullptr, 0);
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const ModelNode& node = model.nodes()[i];
    if (node.light < 0 && node.camera < 0) continue;
    const Ref<Node> bone = top.animator().bone(mesh->boneNames()[i]);
    bone->setVisible(poses[i].visible);
    attachOptics(model, node, *bone);
  }
}

void spawnNodes(const MeshModel& model, const Ref<WorldObject>& top) {
  std::vector<Ref<WorldObject>> objects;
  objects.reserve(model.nodes().size());
  for (const ModelNode& node : model.nodes()) {
    const Ref<WorldObject> object = objects.emplace_back(top->world().spawn(node.name));
    (node.parent < 0 ? top : objects[static_cast<std::size_t>(node.parent)])->attach(object);
    object->setTransform(node.transform);
    object->setVisible(node.visible);
    if (node.mesh >= 0) object->setMesh(model.mesh(node.mesh));
    attachOptics(model, node, *object);
  }
}

}  // namespace

Ref<WorldObject> World::spawnModel(const ModelPtr& model) {
  if (!model) fail("spawnModel() was given no model");
  const Ref<WorldObject> top = spawn(model->name());
  if (isAnimatedModel(*model)) {
    spawnAnimated(*model, *top);
  } else {
    spawnNodes(*model, top);
  }
  return top;
}

}  // namespace tercet
