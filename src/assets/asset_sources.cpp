#include "assets/asset_sources.h"

#include "assets/effect_files.h"
#include "assets/loading/model_files.h"
#include "effects/shader_family.h"

namespace tercet::detail {

EffectSource AssetSources::of(const EffectManager& effects, const Effect& effect) {
  using Origin = EffectSource::Origin;
  const ShaderFamily* family = &ShaderFamily::of(effect);
  if (family == &ShaderFamily::of(*effects.lit_)) return {Origin::Lit};
  if (family == &ShaderFamily::of(*effects.unlit_)) return {Origin::Unlit};
  if (std::filesystem::path file = effects.files_->fileOf(*family); !file.empty())
    return {Origin::File, std::move(file)};
  for (const auto& [created, hlsl] : effects.created_) {
    if (family == created.lock().get()) return {.origin = Origin::Text, .hlsl = hlsl};
  }
  return {};
}

std::filesystem::path AssetSources::fileOf(const MaterialManager& materials, const ImagePtr& image) {
  const AssetHost* host = materials.files_->host;
  const auto latest = [host](const ImagePtr& version) {
    return host ? host->versions.images.latest(version) : version;
  };
  return materials.files_->fileOf([&](const ImagePtr& loaded) { return latest(loaded) == latest(image); });
}

bool AssetSources::isPlaceholder(const MaterialManager& materials, const ImagePtr& image) {
  return fileOf(materials, image).empty() && materials.files_->isPlaceholder(image);
}

MeshPtr AssetSources::createMesh(MeshData data, ModelSource source) {
  std::vector<MeshData> parts;
  parts.push_back(std::move(data));
  return MeshManager::singleMeshModel("mesh", std::move(parts), {}, std::move(source))->mesh(0);
}

ModelPtr AssetSources::createModel(std::string name, ModelData data, ModelSource source) {
  return ModelPtr(new MeshModel(std::move(name), std::move(data), {}, std::move(source)));
}

std::string AssetSources::modelFileFor(const MeshManager& meshes, std::string_view name) {
  return meshes.importer_ ? std::string(name) : tmeshNameFor(name);
}

void AssetSources::attach(MeshManager& meshes, MaterialManager& materials, EffectManager& effects, AssetHost* host) {
  meshes.files_->host = materials.files_->host = host;
  effects.files_->attach(host);
}

}  // namespace tercet::detail
