#include "import/gltf/materials.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "import/finite.h"

namespace tercet::detail {
namespace {

const tinygltf::Value* findSetting(const tinygltf::ExtensionMap& extensions, const char* extension, const char* key) {
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(key) ? &found->second.Get(key) : nullptr;
}

float floatOf(const tinygltf::Value& value) { return static_cast<float>(value.GetNumberAsDouble()); }
Vec2 vec2Of(const tinygltf::Value& value) { return {floatOf(value.Get(0)), floatOf(value.Get(1))}; }

AlphaMode alphaModeOf(const std::string& name) {
  if (name == "MASK") return AlphaMode::Mask;
  return name == "BLEND" ? AlphaMode::Blend : AlphaMode::Opaque;
}

Wrap wrapOf(int code) {
  if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
  return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

bool isWrap(int code) { return code == TINYGLTF_TEXTURE_WRAP_REPEAT || wrapOf(code) != Wrap::Repeat; }

bool isPlainFilter(int code) {
  return code == TINYGLTF_TEXTURE_FILTER_NEAREST || code == TINYGLTF_TEXTURE_FILTER_LINEAR;
}

bool isFilter(int code) {
  return code < 0 || isPlainFilter(code) ||
         (code >= TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
          code <= TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR);
}

Color emissionOf(const tinygltf::Material& source, int index) {
  Vec3 emission(glm::make_vec3(source.emissiveFactor.data()));
  if (const auto* strength = findSetting(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength")) {
    emission *= floatOf(*strength);
  }
  if (!allFinite(emission)) refuse("materials[{}] has an emission so strong that it becomes infinite", index);
  return Color::from(Vec4(emission, 1));
}

// The reflectance of a non-metal, as a share of glTF's usual 4%. Blender writes all three of its factors.
float specularOf(const tinygltf::Material& source, Warnings& warnings) {
  const auto setting = [&](const char* key) { return findSetting(source.extensions, "KHR_materials_specular", key); };
  double share = 1;
  if (const auto* factor = setting("specularFactor")) share *= factor->GetNumberAsDouble();
  if (const auto* color = setting("specularColorFactor")) {
    const auto [least, most] = std::minmax({floatOf(color->Get(0)), floatOf(color->Get(1)), floatOf(color->Get(2))});
    if (least < 0.9f * most) warnings.add("the hue of specularColorFactor is not supported and is ignored");
    share *= most;
  }
  if (const auto* setIor = findSetting(source.extensions, "KHR_materials_ior", "ior")) {
    const double ior = std::abs(setIor->GetNumberAsDouble());
    share *= std::pow((ior - 1) / (ior + 1), 2) / 0.04;
  }
  return static_cast<float>(std::clamp(share, 0.0, 1.0));
}

}  // namespace

MaterialPtr GltfMaterials::get(int index) {
  if (index < 0) return nullptr;
  MaterialPtr& material = item(materials_, index);
  if (!material) material = std::make_shared<Material>(convert(index));
  return material;
}

Material GltfMaterials::convert(int index) {
  const tinygltf::Material& source = item(model_.materials, index);
  const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
  const auto map = [this](const auto& info) { return mapOf(info.index, info.texCoord, info.extensions); };
  return {.name = source.name,
          .color = Color::from(Vec4(glm::make_vec4(pbr.baseColorFactor.data()))),
          .metallic = static_cast<float>(pbr.metallicFactor),
          .roughness = static_cast<float>(pbr.roughnessFactor),
          .specular = specularOf(source, warnings_),
          .emissive = emissionOf(source, index),
          .alphaMode = alphaModeOf(source.alphaMode),
          .alphaCutoff = static_cast<float>(source.alphaCutoff),
          .twoSided = source.doubleSided,
          .unlit = source.extensions.contains("KHR_materials_unlit"),
          .colorMap = map(pbr.baseColorTexture),
          .metalRoughMap = map(pbr.metallicRoughnessTexture),
          .normalMap = map(source.normalTexture),
          .occlusionMap = map(source.occlusionTexture),
          .emissiveMap = map(source.emissiveTexture),
          .normalScale = static_cast<float>(source.normalTexture.scale),
          .occlusionStrength = static_cast<float>(source.occlusionTexture.strength)};
}

TextureMap GltfMaterials::mapOf(int texture, int uvSet, const tinygltf::ExtensionMap& extensions) {
  if (texture < 0) return {};
  const tinygltf::Texture& source = item(model_.textures, texture);
  TextureMap map{.image = source.source >= 0
                              ? images_.request(source.source)
                              : images_.placeholder(fmt::format("textures[{}] has no PNG or JPEG source", texture)),
                 .sampling = samplingOf(source.sampler),
                 .uvSet = uvSet};

  const auto setting = [&](const char* key) { return findSetting(extensions, "KHR_texture_transform", key); };
  if (const auto* offset = setting("offset")) map.offset = vec2Of(*offset);
  if (const auto* scale = setting("scale")) map.scale = vec2Of(*scale);
  if (const auto* rotation = setting("rotation")) map.rotation = floatOf(*rotation);
  if (const auto* set = setting("texCoord")) map.uvSet = set->GetNumberAsInt();
  if (map.uvSet > 1) {
    warnings_.add(fmt::format("textures[{}] is mapped by TEXCOORD_{}, but only two sets are read; TEXCOORD_0 is used",
                              texture, map.uvSet));
    map.uvSet = 0;
  }
  return map;
}

Sampling GltfMaterials::samplingOf(int sampler) {
  if (sampler < 0) return {};
  const tinygltf::Sampler& source = item(model_.samplers, sampler);
  if (!isWrap(source.wrapS) || !isWrap(source.wrapT) || !isFilter(source.magFilter) || !isFilter(source.minFilter)) {
    warnings_.add(fmt::format("samplers[{}] has an unknown wrap mode or filter; the default is used", sampler));
  }
  return {.wrapU = wrapOf(source.wrapS),
          .wrapV = wrapOf(source.wrapT),
          .smooth = source.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST,
          .mipmaps = !isPlainFilter(source.minFilter)};
}

}  // namespace tercet::detail
