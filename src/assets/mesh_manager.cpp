#include <fmt/core.h>
#include <tercet/assets/asset_root.h>
#include <tercet/assets/mesh_manager.h>

#include <algorithm>
#include <cmath>

#include "assets/asset_sources.h"
#include "assets/caching.h"
#include "assets/shapes.h"
#include "core/files.h"

namespace tercet {

using detail::faultIn;
using detail::MeshOrigin;

namespace {

std::uint32_t checkedSegments(int segments) {
  if (segments < 3 || segments > 1024) fail(fmt::format("a shape needs from 3 to 1024 segments, not {}", segments));
  return static_cast<std::uint32_t>(segments);
}

}  // namespace

MeshManager::MeshManager(const AssetRoot& root, detail::ModelImporter importer)
    : root_(root), importer_(std::move(importer)) {}

Result<ModelPtr> MeshManager::tryLoadModel(std::string_view file) {
  if (const auto named = names_.find(file); named != names_.end() && !named->second.expired())
    return named->second.lock();
  const Result<std::filesystem::path> path = root_.find(file);
  if (!path) return path.error();

  if (!files_.contains(path.value())) {
    Result<detail::ModelData> data = importer_(path.value());
    if (!data) return data.error();
    const std::string name = detail::toUtf8(path.value());
    if (const std::string fault = faultIn(data.value()); !fault.empty()) return Error{name, fault};
    for (const std::string& warning : data.value().warnings) warn(Error{name, warning}.message());
    files_[path.value()] = ModelPtr(new MeshModel(detail::toUtf8(path.value().stem()), std::move(data).value(), {},
                                                  {.origin = MeshOrigin::File, .file = path.value()}));
  }
  names_[std::string(file)] = files_[path.value()];
  return files_[path.value()];
}

ModelPtr MeshManager::loadModel(std::string_view file) {
  if (ModelPtr model = detail::loadOrWarn(failed_, file, [&] { return tryLoadModel(file); })) return model;
  if (!placeholder_) {
    MeshData box = detail::makeBox(Vec3(1));
    box.material = std::make_shared<const Material>(Material{.color = {1, 0, 1}, .unlit = true});
    placeholder_ = singleMeshModel("missing", {std::move(box)}, {}, {.origin = MeshOrigin::Placeholder});
  }
  return placeholder_;
}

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
  std::erase_if(files_, [](const auto& entry) { return entry.second.use_count() == 1; });
  std::erase_if(names_, [](const auto& entry) { return entry.second.expired(); });
  failed_.clear();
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
