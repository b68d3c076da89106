#include <tercet/world/world.h>

#include <algorithm>

#include "world/light_spawning.h"

namespace tercet {

Ref<WorldObject> World::spawnModel(const ModelPtr& model) {
  if (!model) fail("spawnModel() was given no model");
  const Ref<WorldObject> top = spawn(model->name());
  const bool deforms = std::ranges::any_of(
      model->nodes(), [](const ModelNode& node) { return node.skin >= 0 || !node.morphWeights.empty(); });
  if (deforms) top->setMesh(model->merged());
  std::vector<Ref<WorldObject>> objects;
  objects.reserve(model->nodes().size());
  for (const ModelNode& node : model->nodes()) {
    const Ref<WorldObject> object = objects.emplace_back(spawn(node.name));
    (node.parent < 0 ? top : objects[static_cast<std::size_t>(node.parent)])->attach(object);
    object->setTransform(node.transform);
    if (!node.visible) object->setVisible(false);
    if (node.mesh >= 0 && !deforms) object->setMesh(model->mesh(node.mesh));
    if (node.light >= 0) detail::attachModelLight(*object, model->lights()[static_cast<std::size_t>(node.light)]);
  }
  return top;
}

}  // namespace tercet
