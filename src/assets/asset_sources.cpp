#include "assets/asset_sources.h"

#include "effects/shader_family.h"

namespace tercet::detail {

EffectSource AssetSources::of(const EffectManager& effects, const Effect& effect) {
  using Origin = EffectSource::Origin;
  const ShaderFamily* family = &ShaderFamily::of(effect);
  if (family == &ShaderFamily::of(*effects.lit_)) return {Origin::Lit};
  if (family == &ShaderFamily::of(*effects.unlit_)) return {Origin::Unlit};
  for (const auto& [file, loaded] : effects.files_) {
    if (family == &ShaderFamily::of(*loaded)) return {Origin::File, file};
  }
  for (const auto& [created, hlsl] : effects.created_) {
    if (family == created.lock().get()) return {.origin = Origin::Text, .hlsl = hlsl};
  }
  return {};
}

std::filesystem::path AssetSources::fileOf(const MaterialManager& materials, const ImagePtr& image) {
  for (const auto& [file, loaded] : materials.images_) {
    if (loaded == image) return file;
  }
  return {};
}

bool AssetSources::isPlaceholder(const MaterialManager& materials, const ImagePtr& image) {
  return image == materials.placeholder_;
}

MeshPtr AssetSources::createMesh(MeshData data, ModelSource source) {
  std::vector<MeshData> parts;
  parts.push_back(std::move(data));
  return MeshManager::singleMeshModel("mesh", std::move(parts), {}, std::move(source))->mesh(0);
}

}  // namespace tercet::detail
