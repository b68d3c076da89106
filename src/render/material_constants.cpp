#include "render/material_constants.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "assets/material_maps.h"
#include "core/srgb.h"
#include "core/text.h"
#include "effects/parameter_fit.h"

namespace tercet::detail {
namespace {

// Blinn and Phong's exponent for a highlight about as wide.
float specularPowerOf(float roughness) {
  const float alpha = std::max(roughness * roughness, 0.04f);
  return std::max(2 / (alpha * alpha) - 2, 8.0f);
}

// By the names of the built-in effects' variables, and then what only older lighting models ask for.
ParameterValues fieldsOf(const Material& material) {
  const float gloss = std::clamp(material.specular * (1 - 0.85f * material.roughness), 0.0f, 1.0f);
  const Vec3 highlight = glm::mix(Vec3(1), Vec3(material.color.rgba()), material.metallic) * gloss;
  ParameterValues fields{{"color", material.color},
                         {"emissive", material.emissive},
                         {"metallic", Vec4(material.metallic)},
                         {"roughness", Vec4(material.roughness)},
                         {"specular", Vec4(material.specular)},
                         {"alphaCutoff", Vec4(material.alphaCutoff)},
                         {"normalScale", Vec4(material.normalMap.image ? material.normalScale : 0)},
                         {"occlusionStrength", Vec4(material.occlusionStrength)},
                         {"specular color", Color::from(Vec4(highlight, 1))},
                         {"specular color and power", Vec4(highlight, specularPowerOf(material.roughness))},
                         {"specular power", Vec4(specularPowerOf(material.roughness))},
                         {"opacity of color", Vec4(material.color.a)},
                         {"has color map", Vec4(material.colorMap.image ? 1.0f : 0.0f)}};
  for (const MaterialMap& entry : kMaterialMaps) {
    const TextureMap& map = material.*entry.member;
    const float c = std::cos(map.rotation), s = std::sin(map.rotation);
    fields[std::string(entry.name) + "U"] = Vec4(c * map.scale.x, s * map.scale.y, map.offset.x, map.uvSet);
    fields[std::string(entry.name) + "V"] = Vec4(-s * map.scale.x, c * map.scale.y, map.offset.y, 0);
  }
  return fields;
}

std::uint32_t wordOf(ParameterKind kind, double number) {
  if (kind == ParameterKind::Bool) return number != 0 ? 1 : 0;
  if (kind == ParameterKind::Int)
    return static_cast<std::uint32_t>(
        static_cast<std::int64_t>(std::isnan(number) ? 0 : std::clamp(number, -4e18, 4e18)));
  return std::bit_cast<std::uint32_t>(static_cast<float>(std::clamp(number, -3.4028234e38, 3.4028234e38)));
}

// As much as both hold. Each vector, and each row of a matrix, begins a register.
void writeValue(const Shader::Variable& variable, const ParameterValue& value, bool encodeColors,
                std::span<std::byte> constants) {
  const ParameterType &to = variable.type, &from = value.type();
  const int elements = std::min(std::max(to.elements, 1), std::max(from.elements, 1));
  for (int element = 0; element < elements; ++element) {
    for (int row = 0; row < std::min(to.rows, from.rows); ++row) {
      for (int column = 0; column < std::min(to.columns, from.columns); ++column) {
        const int index = (element * from.rows + row) * from.columns + column;
        const int place = (element * to.rows + row) * 4 + column;
        double number = value.numbers()[static_cast<std::size_t>(index)];
        if (encodeColors && value.isColor() && column < 3) number = encodeSrgb(number);
        const std::uint32_t word = wordOf(to.kind, number);
        const std::size_t at = variable.offset + sizeof(word) * static_cast<std::size_t>(place);
        if (at + sizeof(word) <= constants.size()) std::memcpy(&constants[at], &word, sizeof(word));
      }
    }
  }
}

std::optional<ParameterValue> looseValue(const Shader::Source& source, const ParameterValues& fields,
                                         const MaterialInputs& inputs) {
  for (const ShaderVariables* variables : {&inputs.meshVariables, &inputs.material.variables}) {
    if (const auto found = variables->find(source.name); found != variables->end()) return found->second;
  }
  const auto field = fields.find(source.field);
  if (field == fields.end() || (inputs.standInMaterial && source.initial)) return std::nullopt;
  return field->second;
}

}  // namespace

const ParameterValue* givenValue(const Shader::Source& source, const ParameterType& type,
                                 const MaterialInputs& inputs) {
  const ParameterValues& parameters = inputs.material.parameters;
  if (const auto named = parameters.find(source.name); named != parameters.end() && fits(named->second, type))
    return &named->second;
  for (const auto& [name, value] : parameters) {
    if (!source.semantic.empty() && sameIgnoringCase(name, source.semantic) && fits(value, type)) return &value;
  }
  if (!source.userSemantic || *source.userSemantic >= inputs.userSemantics.size()) return nullptr;
  const std::optional<ParameterValue>& value = inputs.userSemantics[*source.userSemantic];
  return value && fits(*value, type) ? &*value : nullptr;
}

std::vector<std::byte> materialConstants(const Shader& shader, const MaterialInputs& inputs) {
  const ParameterValues fields = fieldsOf(inputs.material);
  std::vector<std::byte> constants(shader.constantBytes);
  for (const Shader::Variable& variable : shader.variables) {
    const Shader::Source& source = variable.source;
    if (source.initial) writeValue(variable, *source.initial, inputs.encodeColors, constants);
    if (const ParameterValue* given = givenValue(source, variable.type, inputs)) {
      writeValue(variable, *given, inputs.encodeColors, constants);
    } else if (const std::optional<ParameterValue> loose = looseValue(source, fields, inputs)) {
      writeValue(variable, *loose, inputs.encodeColors, constants);
    }
  }
  return constants;
}

void updateUserSemantics(const Shader& shader, const MaterialInputs& inputs, std::span<std::byte> constants) {
  for (const Shader::Variable& variable : shader.variables) {
    if (!variable.source.userSemantic) continue;
    if (const ParameterValue* given = givenValue(variable.source, variable.type, inputs))
      writeValue(variable, *given, inputs.encodeColors, constants);
  }
}

}  // namespace tercet::detail
