#include <fmt/core.h>
#include <tercet/assets/mesh_model.h>

#include "assets/animation/placement.h"
#include "assets/asset_sources.h"

namespace tercet {
namespace {

// Calls visit(mesh's index, placement) for each visible node with a mesh, in the saved pose.
template <class Visit>
void forEachPlaced(const MeshModel& model, const Visit& visit) {
  const std::vector<detail::NodePose> poses = detail::poseNodes(model.nodes(), nullptr, 0);
  for (std::size_t node = 0; node < poses.size(); ++node) {
    const int mesh = model.nodes()[node].mesh;
    if (mesh >= 0 && poses[node].visible)
      visit(static_cast<std::size_t>(mesh), detail::NodePlacement(model.nodes(), model.skins(), poses, node));
  }
}

std::vector<MeshData> mergedParts(const MeshModel& model) {
  const std::vector<detail::NodePose> poses = detail::poseNodes(model.nodes(), nullptr, 0);
  std::vector<MeshData> parts;
  for (const std::vector<detail::PlacedPart>& group : detail::groupParts(model, poses)) {
    MeshData& whole =
        parts.emplace_back(MeshData{.topology = group[0].data->topology, .material = group[0].data->material});
    for (const auto& [node, data] : group)
      detail::NodePlacement(model.nodes(), model.skins(), poses, node).append(*data, whole);
  }
  return parts;
}

}  // namespace

MeshModel::MeshModel(std::string name, detail::ModelData data, const ShaderVariables& variables,
                     detail::ModelSource source)
    : name_(std::move(name)),
      nodes_(std::move(data.nodes)),
      skins_(std::move(data.skins)),
      animations_(std::move(data.animations)),
      lights_(std::move(data.lights)),
      cameras_(std::move(data.cameras)) {
  source.nodeExtras = std::move(data.nodeExtras);
  source.sceneExtras = std::move(data.sceneExtras);
  source_ = std::make_shared<const detail::ModelSource>(std::move(source));
  for (std::vector<MeshData>& parts : data.meshes)
    meshes_.emplace_back(new StaticMesh(*this, std::move(parts), variables));
}

MeshPtr MeshModel::mesh(int index) const {
  if (index < 0 || index >= meshCount())
    fail(fmt::format("{} has {} meshes; there is no mesh {}", name_, meshCount(), index));
  return {shared_from_this(), meshes_[static_cast<std::size_t>(index)].get()};
}

MeshPtr MeshModel::merged() const {
  std::call_once(mergeOnce_, [this] {
    std::size_t count = 0;
    const StaticMesh* only = nullptr;
    forEachPlaced(*this, [&](std::size_t mesh, const detail::NodePlacement& placement) {
      only = ++count == 1 && placement.changesNothing() ? meshes_[mesh].get() : nullptr;
    });
    if (!only) merged_.reset(new StaticMesh(*this, mergedParts(*this), {}));
    whole_ = only ? only : merged_.get();
  });
  return {shared_from_this(), whole_.load()};
}

std::shared_ptr<const AnimatedMesh> MeshModel::animated() const {
  std::call_once(animateOnce_, [this] {
    animated_.reset(new AnimatedMesh(*merged()));
    hasAnimated_ = true;
  });
  return {shared_from_this(), animated_.get()};
}

Aabb MeshModel::bounds() const {
  Aabb box;
  forEachPlaced(*this, [&](std::size_t mesh, const detail::NodePlacement& placement) {
    if (placement.changesNothing()) return box.add(meshes_[mesh]->bounds());
    for (const MeshData& part : meshes_[mesh]->parts()) placement.addBounds(part, box);
  });
  return box;
}

std::size_t MeshModel::vertexCount() const {
  std::size_t count = 0;
  forEachPlaced(*this, [&](std::size_t mesh, const detail::NodePlacement&) { count += meshes_[mesh]->vertexCount(); });
  return count;
}

std::size_t MeshModel::triangleCount() const {
  std::size_t count = 0;
  forEachPlaced(*this,
                [&](std::size_t mesh, const detail::NodePlacement&) { count += meshes_[mesh]->triangleCount(); });
  return count;
}

}  // namespace tercet
