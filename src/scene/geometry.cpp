#include <tercet/scene/geometry.h>

#include "scene/scene_graph.h"

namespace tercet {
namespace {

const MeshRenderer& rendererAt(const detail::SceneGraph& graph, std::uint32_t slot) {
  return graph.renderers[graph.entry(slot).renderer];
}

}  // namespace

MeshRenderer Geometry::renderer() const { return rendererAt(*graph_, slot_); }

void Geometry::setRenderer(const MeshRenderer& renderer) {
  graph_->setRenderer(slot_, renderer.mesh, renderer.effect, renderer.material);
}

void Geometry::setMesh(const MeshPtr& mesh) {
  const MeshRenderer& old = rendererAt(*graph_, slot_);
  graph_->setRenderer(slot_, mesh, old.effect, old.material);
}

void Geometry::setEffect(const EffectPtr& effect) {
  const MeshRenderer& old = rendererAt(*graph_, slot_);
  graph_->setRenderer(slot_, old.mesh, effect, old.material);
}

void Geometry::setMaterial(const MaterialPtr& material) {
  const MeshRenderer& old = rendererAt(*graph_, slot_);
  graph_->setRenderer(slot_, old.mesh, old.effect, material);
}

void Geometry::setColor(Color color) { setMaterial(graph_->materials.color(color)); }

}  // namespace tercet
