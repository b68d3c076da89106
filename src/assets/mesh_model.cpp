#include <fmt/core.h>
#include <tercet/assets/mesh_model.h>

#include <algorithm>
#include <map>
#include <tuple>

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
      visit(static_cast<std::size_t>(mesh), detail::Placement(model.nodes(), model.skins(), poses, node));
  }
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
  source.linkedFiles = std::move(data.linkedFiles);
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
    forEachPlaced(*this, [&](std::size_t mesh, const detail::Placement& placement) {
      whole_ = ++count == 1 && placement.changesNothing() ? meshes_[mesh].get() : nullptr;
    });
    if (whole_) return;
    std::vector<MeshData> parts;
    std::map<std::tuple<const Material*, std::uint32_t, Topology>, std::size_t> partFor;
    forEachPlaced(*this, [&](std::size_t mesh, const detail::Placement& placement) {
      for (const MeshData& part : meshes_[mesh]->parts()) {
        const auto [entry, added] =
            partFor.try_emplace({part.material.get(), part.layout().bits, part.topology}, parts.size());
        if (added) parts.push_back({.topology = part.topology, .material = part.material});
        placement.append(part, parts[entry->second]);
      }
    });
    merged_.reset(new StaticMesh(*this, std::move(parts), {}));
    whole_ = merged_.get();
  });
  return {shared_from_this(), whole_};
}

Aabb MeshModel::bounds() const {
  Aabb box;
  forEachPlaced(*this, [&](std::size_t mesh, const detail::Placement& placement) {
    if (placement.changesNothing()) return box.add(meshes_[mesh]->bounds());
    for (const MeshData& part : meshes_[mesh]->parts()) placement.addBounds(part, box);
  });
  return box;
}

std::size_t MeshModel::vertexCount() const {
  std::size_t count = 0;
  forEachPlaced(*this, [&](std::size_t mesh, const detail::Placement&) { count += meshes_[mesh]->vertexCount(); });
  return count;
}

std::size_t MeshModel::triangleCount() const {
  std::size_t count = 0;
  forEachPlaced(*this, [&](std::size_t mesh, const detail::Placement&) { count += meshes_[mesh]->triangleCount(); });
  return count;
}

}  // namespace tercet
