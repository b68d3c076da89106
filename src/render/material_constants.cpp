#include "render/material_constants.h"

#include <cmath>

#include "assets/material_maps.h"

namespace tercet::detail {
namespace {

ShaderVariables fieldsOf(const Material& material) {
  ShaderVariables fields{{"color", material.color.rgba()},
                         {"emissive", material.emissive.rgba()},
                         {"metallic", Vec4(material.metallic)},
                         {"roughness", Vec4(material.roughness)},
                         {"specular", Vec4(material.specular)},
                         {"alphaCutoff", Vec4(material.alphaCutoff)},
                         {"normalScale", Vec4(material.normalMap.image ? material.normalScale : 0)},
                         {"occlusionStrength", Vec4(material.occlusionStrength)}};
  for (const MaterialMap& entry : kMaterialMaps) {
    const TextureMap& map = material.*entry.member;
    const float c = std::cos(map.rotation), s = std::sin(map.rotation);
    fields[std::string(entry.name) + "U"] = {c * map.scale.x, s * map.scale.y, map.offset.x, map.uvSet};
    fields[std::string(entry.name) + "V"] = {-s * map.scale.x, c * map.scale.y, map.offset.y, 0};
  }
  return fields;
}

}  // namespace

std::vector<float> materialConstants(const Shader& shader, const Material& material,
                                     const ShaderVariables& meshVariables) {
  ShaderVariables values = meshVariables;
  values.insert(material.variables.begin(), material.variables.end());
  values.merge(fieldsOf(material));

  std::vector<float> floats(shader.constantBytes / sizeof(float));
  for (const Shader::Variable& variable : shader.variables) {
    const auto value = values.find(variable.name);
    for (std::uint32_t i = 0; value != values.end() && i < variable.floats; ++i) {
      floats[variable.offset / sizeof(float) + i] = value->second[static_cast<int>(i)];
    }
  }
  return floats;
}

}  // namespace tercet::detail
