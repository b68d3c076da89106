#include "effects/binding/fills.h"

#include <fmt/format.h>

#include <algorithm>

#include "effects/object_rows.h"

namespace tercet::detail {
namespace {

constexpr std::uint32_t kSemanticLights = 4;  // as in semantics.hlsli

std::string_view firstColumns(const ParameterType& type) {
  return std::string_view("xyzw").substr(0, static_cast<std::size_t>(type.columns));
}

std::string elementTypeName(ParameterType type) {
  type.elements = 0;
  return type.name();
}

// One element of `type`, from a float4 for each of its rows.
template <class Row>
std::string fromRows(const ParameterType& type, const Row& rowAt) {
  std::vector<std::string> rows(static_cast<std::size_t>(type.rows));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = fmt::format("({}).{}", rowAt(i), firstColumns(type));
  return fmt::format("{}({})", elementTypeName(type), fmt::join(rows, ", "));
}

std::string fromVector(const ParameterType& type, const std::string& vector) {
  return fromRows(type, [&](std::size_t) { return vector; });
}

// A float3x4 has no room for a row of translation, so it must be meant for mul(M, v).
std::string fromMatrix(const ParameterType& type, const std::string& matrix, bool transposed) {
  transposed |= type.rows == 3 && type.columns == 4;
  const std::string turned = transposed ? fmt::format("transpose({})", matrix) : matrix;
  return type.rows == 4 && type.columns == 4 ? turned : fmt::format("(({}){})", elementTypeName(type), turned);
}

std::string inSpaceOf(const Semantic& semantic, const std::string& vector) {
  if (semantic.space == Semantic::Space::World || semantic.geometry == Semantic::Geometry::None) return vector;
  const std::string moved = fmt::format("mul({}, tercet{}Matrix())", vector,
                                        semantic.space == Semantic::Space::View ? "View" : "WorldInverse");
  return semantic.geometry == Semantic::Geometry::Point ? moved : fmt::format("tercetUnit({})", moved);
}

bool isDirectional(const Semantic& semantic) {
  return semantic.role == Semantic::Role::Light && semantic.sort == Semantic::LightSort::Directional;
}

// Where the world has no such light, the first falls back on the sun and the rest keep their defaults.
std::string lightStatement(const BoundParameter& bound, const std::string& target, std::uint32_t number, bool hasSun) {
  const Semantic& light = *bound.semantic;
  const auto set = [&](std::string_view from) {
    const std::string value = inSpaceOf(light, fmt::format("{}({})", light.value, from));
    return fmt::format("{} = {};\n", target, fromVector(bound.parameter.type, value));
  };
  // A direction of zero would be normalised, and then not even a black light is dark.
  const bool needsDirection = light.geometry == Semantic::Geometry::Direction && !bound.hasDefault;
  const bool isLamp = light.sort == Semantic::LightSort::Local && (bound.hasDefault || hasSun);
  std::string text = (number == 0 && !isLamp) || needsDirection ? set("tercetSunLight()") : "";
  if (light.sort == Semantic::LightSort::Directional || number >= kSemanticLights || light.name == "LightAmbient")
    return text;
  const std::string local = fmt::format("tercetLocalLight({})", number);
  const std::string holds = light.geometry == Semantic::Geometry::Direction ? ".direction.w > -1" : ".position.w > 0";
  return fmt::format("{}if ({}.position.w > 0 && {}{}) {}", text, local, local, holds, set(local));
}

std::string lightStatements(const BoundParameter& bound, const Bindings& bindings) {
  const EffectParameter& parameter = bound.parameter;
  const bool hasSun = bindings.binds(isDirectional);
  if (parameter.type.elements == 0) return lightStatement(bound, parameter.name, bound.semantic->number, hasSun);
  std::string text;
  for (std::uint32_t i = 0; i < std::min(static_cast<std::uint32_t>(parameter.type.elements), kMostBoundLights); ++i)
    text += lightStatement(bound, fmt::format("{}[{}]", parameter.name, i), i, hasSun);
  return text;
}

bool isAmbientLight(const Semantic& semantic) {
  return semantic.name == "AmbientLight" || semantic.name == "LightAmbient";
}

std::string semanticStatements(const BoundParameter& bound, const Bindings& bindings, bool screen) {
  const Semantic& semantic = *bound.semantic;
  const EffectParameter& parameter = bound.parameter;
  switch (semantic.role) {
    case Semantic::Role::Matrix: {
      const std::string matrix = screen && !semantic.inverse ? "tercetIdentity()" : semantic.value;
      return fmt::format("{} = {};\n", parameter.name, fromMatrix(parameter.type, matrix, semantic.transposed));
    }
    case Semantic::Role::Frame:
      return fmt::format("{} = {};\n", parameter.name, fromVector(parameter.type, inSpaceOf(semantic, semantic.value)));
    case Semantic::Role::Light: return lightStatements(bound, bindings);
    case Semantic::Role::Material:  // an ambient colour that the file has no light to scale by
      return bindings.binds(isAmbientLight) ? "" : fmt::format("{}.xyz *= tercetAmbientLight().xyz;\n", parameter.name);
    case Semantic::Role::Bones:
    case Semantic::Role::Texels:
    case Semantic::Role::User: break;
  }
  return "";
}

// Of an array that is read in place, or else empty. In a file with no world matrix, bones must lead all the way there.
std::string elementOf(const BoundParameter& bound, const Bindings& bindings) {
  if (bound.semantic->role == Semantic::Role::Texels)
    return fmt::format("{}[tercetIndex] * tercetViewport.zw", bound.semantic->value);
  if (bound.semantic->role != Semantic::Role::Bones) return "";
  const bool placed =
      bindings.binds([](const Semantic& each) { return each.role == Semantic::Role::Matrix && each.usesWorld; });
  const bool inWorld = bound.semantic->usesWorld || !placed;
  return fromMatrix(bound.parameter.type, inWorld ? "tercetWorldBone(tercetIndex)" : "tercetBone(tercetIndex)", false);
}

std::string objectStatements(const EffectParameter& parameter) {
  const ParameterType& type = parameter.type;
  const Vec2 hash = hashOfParameter(parameter.name);
  const int rows = type.rows > 1 ? 4 : 1;
  const std::string value = fromRows(type, [&](std::size_t row) {
    return fmt::format("tercetOwnRow(tercetOwn, tercetElement * {} + {})", rows, row);
  });
  const std::string step = type.elements == 0
                               ? fmt::format("uint tercetElement = 0; if (tercetOwn.y >= {}) {}", rows, parameter.name)
                               : fmt::format(
                                     "for (uint tercetElement = 0; tercetElement < min(tercetOwn.y / {}, {}); "
                                     "++tercetElement) {}[tercetElement]",
                                     rows, type.elements, parameter.name);
  return fmt::format("{{ uint3 tercetOwn = tercetOwnValue(float2({:.1f}, {:.1f})); {} = {}; }}\n", hash.x, hash.y, step,
                     value);
}

}  // namespace

bool setInShader(const BoundParameter& bound, const ShaderForm& form) {
  if (!bound.semantic || bound.semantic->role == Semantic::Role::User || form.given.contains(bound.parameter.name))
    return false;
  return bound.semantic->role != Semantic::Role::Material || bound.semantic->name == "MaterialAmbient";
}

std::map<std::size_t, fx::Fill> fillsFor(const Bindings& bindings, const ShaderForm& form) {
  std::map<std::size_t, fx::Fill> fills;
  const auto add = [&](const BoundParameter& bound, const std::string& statements) {
    if (statements.empty()) return;
    fills[bound.variable].statements += statements;
    fills[bound.variable].startsAsUniform = true;
  };
  for (const BoundParameter& bound : bindings.parameters) {
    const EffectParameter& parameter = bound.parameter;
    const bool ownValues =
        form.perObject.contains(parameter.name) && bound.indexable && parameter.type.kind != ParameterKind::Texture;
    const bool whole = parameter.name.find('.') == std::string::npos;  // and not a member of a struct
    std::string element = setInShader(bound, form) && whole && !ownValues ? elementOf(bound, bindings) : "";
    if (!element.empty()) {
      fills[bound.variable].element = std::move(element);
      continue;
    }
    if (setInShader(bound, form)) add(bound, semanticStatements(bound, bindings, form.screen));
    if (ownValues) add(bound, objectStatements(parameter));
  }
  return fills;
}

}  // namespace tercet::detail
