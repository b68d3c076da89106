#include <fmt/core.h>
#include <tercet/assets/asset_root.h>
#include <tercet/assets/mesh_manager.h>

#include <algorithm>
#include <cmath>

#include "assets/asset_sources.h"
#include "assets/caching.h"
#include "assets/loading/model_files.h"
#include "assets/shapes.h"

namespace tercet {

using detail::faultIn;
using detail::MeshOrigin;

namespace {

std::uint32_t checkedSegments(int segments) {
  if (segments < 3 || segments > 1024) fail(fmt::format("a shape needs from 3 to 1024 segments, not {}", segments));
  return static_cast<std::uint32_t>(segments);
}

}  // namespace

MeshManager::MeshManager(const AssetRoot& root, detail::ModelImporter importer) : importer_(std::move(importer)) {
  detail::FileKind<ModelPtr> kind = detail::modelFiles(root, importer_);
  kind.makePlaceholder = [] {
    MeshData box = detail::makeBox(Vec3(1));
    box.material = std::make_shared<const Material>(Material{.color = {1, 0, 1}, .unlit = true});
    return singleMeshModel("missing", {std::move(box)}, {}, {.origin = MeshOrigin::Placeholder});
  };
  files_ = std::make_unique<detail::FileCache<ModelPtr>>(std::move(kind));
}

MeshManager::~MeshManager() = default;

Result<ModelPtr> MeshManager::tryLoadModel(std::string_view file) { return files_->tryLoad(file); }

ModelPtr MeshManager::loadModel(std::string_view file) { return files_->load(file); }

void MeshManager::loadInBackground(std::string_view file, std::function<void(const MeshPtr&)> done) {
  const auto merge = [](const ModelPtr& model) {
    model->merged();
    return Result<void>();
  };
  files_->loadInBackground(file, merge, files_->orPlaceholder(file, [done = std::move(done)](const ModelPtr& model) {
    if (done) done(model->merged());
  }));
}

void MeshManager::loadModelInBackground(std::string_view file, std::function<void(const ModelPtr&)> done) {
  files_->loadInBackground(file, nullptr, files_->orPlaceholder(file, std::move(done)));
}

void MeshManager::tryLoadModelInBackground(std::string_view file, std::function<void(const Result<ModelPtr>&)> done) {
  files_->loadInBackground(file, nullptr, std::move(done));
}

int MeshManager::pendingLoads() const { return files_->pending(); }

MeshPtr MeshManager::create(MeshData data, const ShaderVariables& variables) {
  std::vector<MeshData> parts;
  parts.push_back(std::move(data));
  return createParts(std::move(parts), variables);
}

MeshPtr MeshManager::createParts(std::vector<MeshData> parts, const ShaderVariables& variables) {
  for (const MeshData& part : parts) {
    if (const std::string fault = faultIn(part); !fault.empty()) fail("a mesh given to the MeshManager " + fault);
  }
  return singleMeshModel("mesh", std::move(parts), variables, {})->mesh(0);
}

ModelPtr MeshManager::createModel(ModelContents contents) {
  detail::ModelData data;
  data.meshes = std::move(contents.meshes);
  data.nodes = std::move(contents.nodes);
  data.skins = std::move(contents.skins);
  data.animations = std::move(contents.animations);
  data.lights = std::move(contents.lights);
  data.cameras = std::move(contents.cameras);
  if (const std::string fault = faultIn(data); !fault.empty())
    fail("a model given to the MeshManager is wrong: " + fault);
  return detail::AssetSources::createModel(std::move(contents.name), std::move(data), {});
}

MeshPtr MeshManager::update(const MeshPtr& mesh, MeshData data) {
  std::vector<MeshData> parts;
  parts.push_back(std::move(data));
  return updateParts(mesh, std::move(parts));
}

MeshPtr MeshManager::updateParts(const MeshPtr& mesh, std::vector<MeshData> parts) {
  if (!mesh) fail("update() was given no mesh");
  if (detail::AssetSources::of(mesh->model()).origin != MeshOrigin::Arrays) {
    fail("update() was given a shape or a file's mesh, which others share; copy its parts with createParts() first");
  }
  MeshPtr fresh = createParts(std::move(parts), mesh->variables());
  if (files_->host) files_->host->replace(mesh, fresh);
  return fresh;
}

MeshPtr MeshManager::box(Vec3 size) {
  return shape({MeshOrigin::Box, {size.x, size.y, size.z}}, [&] { return detail::makeBox(size); });
}

MeshPtr MeshManager::sphere(float radius, int segments) {
  return shape({MeshOrigin::Sphere, {radius, static_cast<float>(segments), 0}},
               [&] { return detail::makeSphere(radius, checkedSegments(segments)); });
}

MeshPtr MeshManager::plane(Vec2 size) {
  return shape({MeshOrigin::Plane, {size.x, size.y, 0}}, [&] { return detail::makePlane(size); });
}

MeshPtr MeshManager::cylinder(float radius, float height, int segments) {
  return shape({MeshOrigin::Cylinder, {radius, height, static_cast<float>(segments)}},
               [&] { return detail::makeCylinder(radius, height, checkedSegments(segments)); });
}

MeshPtr MeshManager::capsule(float radius, float height, int segments) {
  return shape({MeshOrigin::Capsule, {radius, height, static_cast<float>(segments)}},
               [&] { return detail::makeCapsule(radius, height, checkedSegments(segments)); });
}

void MeshManager::unloadUnused() {
  if (files_->host) files_->host->versions.meshes.forgetAllDead();
  files_->unloadUnused();
}

MeshPtr MeshManager::shape(ShapeKey key, const std::function<MeshData()>& make) {
  for (const float measure : key.second) {
    if (!(measure >= 0)) fail(fmt::format("a shape cannot measure {}", measure));
  }
  return detail::findOrMake(shapes_, key, [&] {
    MeshData data = make();
    // A shape with no area has no triangles, but no indices would mean all of its vertices in order.
    if (data.indices.empty()) data.indices = {0, 0, 0};
    if (const std::string fault = faultIn(data); !fault.empty()) fail("a mesh given to the MeshManager " + fault);
    return singleMeshModel("mesh", {std::move(data)}, {}, {.origin = key.first, .measures = key.second})->mesh(0);
  });
}

ModelPtr MeshManager::singleMeshModel(std::string name, std::vector<MeshData> parts, const ShaderVariables& variables,
                                      detail::ModelSource source) {
  detail::ModelData data;
  data.meshes.push_back(std::move(parts));
  data.nodes.push_back({.name = name, .mesh = 0});
  return ModelPtr(new MeshModel(std::move(name), std::move(data), variables, std::move(source)));
}

}  // namespace tercet
