#include "effects/binding/bindings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "effects/binding/name_words.h"
#include "effects/parameter_fit.h"

namespace tercet::detail {
namespace {

using SemanticRole = Semantic::Role;

ParameterType parameterTypeOf(const fx::Type& type) {
  const ParameterKind kind = type.base == fx::Base::Float  ? ParameterKind::Float
                             : type.base == fx::Base::Bool ? ParameterKind::Bool
                                                           : ParameterKind::Int;
  return {kind, type.rows, type.columns, type.isArray() ? static_cast<int>(type.elements()) : 0};
}

// A matrix that nothing sets, such as a texture's transform, does least harm as the identity.
ParameterValue identityOf(const ParameterType& type) {
  std::vector<double> numbers(type.size());
  const auto rows = static_cast<std::size_t>(type.rows), columns = static_cast<std::size_t>(type.columns);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = i / columns % rows == i % columns ? 1 : 0;
  return {type, numbers};
}

BoundParameter unboundParameter(const fx::EffectFile& file, std::size_t index, std::string name) {
  const fx::Variable& variable = file.variables[index];
  BoundParameter bound{.parameter = {.name = std::move(name), .semantic = variable.semantic}, .variable = index};
  bound.parameter.annotations.reserve(variable.annotations.size());
  for (const fx::Annotation& note : variable.annotations)
    bound.parameter.annotations.push_back({note.name, note.text, note.numbers});
  return bound;
}

void listNumbers(const fx::EffectFile& file, std::size_t index, std::vector<BoundParameter>& list) {
  const fx::Variable& variable = file.variables[index];
  for (const fx::Leaf& leaf : fx::leavesOf(variable.name, variable.type)) {
    if (leaf.type.base > fx::Base::Float) continue;
    BoundParameter& bound = list.emplace_back(unboundParameter(file, index, leaf.name));
    EffectParameter& parameter = bound.parameter;
    parameter.type = parameterTypeOf(leaf.type);
    if (variable.type.base == fx::Base::Struct) parameter.semantic = leaf.semantic;
    const auto numbers = std::span(variable.value).subspan(leaf.firstNumber, parameter.type.size());
    bound.hasDefault = std::ranges::any_of(numbers, [](double number) { return number != 0; });
    parameter.defaultValue = parameter.type.rows > 1 && !variable.hasDefault ? identityOf(parameter.type)
                                                                             : ParameterValue(parameter.type, numbers);
    bound.firstRegister = leaf.firstRegister;
    bound.indexable = leaf.type.lengths.size() <= 1;
  }
}

// A Direct3D 9 sampler that names no texture is given one under its own name.
void listTextures(const fx::EffectFile& file, std::size_t index, std::vector<BoundParameter>& list) {
  constexpr std::uint32_t kMostElements = 256;
  const fx::Variable& variable = file.variables[index];
  for (std::uint32_t element = 0; element < std::min(variable.type.elements(), kMostElements); ++element) {
    if (variable.type.base == fx::Base::Sampler && element < variable.samplers.size() &&
        variable.samplers[element].texture)
      continue;
    const std::string name = variable.type.isArray() ? fmt::format("{}[{}]", variable.name, element) : variable.name;
    EffectParameter& parameter = list.emplace_back(unboundParameter(file, index, name)).parameter;
    parameter.type = {ParameterKind::Texture};
    parameter.defaultValue = ImagePtr();
  }
}

std::vector<BoundParameter> listParameters(const fx::EffectFile& file) {
  std::vector<BoundParameter> list;
  const bool separateSamplers = std::ranges::any_of(file.variables, [](const fx::Variable& variable) {
    return variable.type.base == fx::Base::Texture && variable.type.dimension != fx::Dimension::Any;
  });
  for (std::size_t i = 0; i < file.variables.size(); ++i) {
    const fx::Type& type = file.variables[i].type;
    const bool onlyStates = separateSamplers && type.dimension == fx::Dimension::Any;
    if (type.base == fx::Base::Texture || (type.base == fx::Base::Sampler && !onlyStates)) listTextures(file, i, list);
    if (type.base <= fx::Base::Float || type.base == fx::Base::Struct) listNumbers(file, i, list);
  }
  return list;
}

std::string_view annotationText(const EffectParameter& parameter, std::string_view name) {
  const Annotation* found = parameter.annotation(name);
  return found ? std::string_view(found->text) : std::string_view();
}

class ParameterBinder {
 public:
  ParameterBinder(const fx::EffectFile& file, const EffectSettings& settings, std::string_view code)
      : file_(file), settings_(settings), code_(code) {}

  Bindings bind() {
    result_.parameters = listParameters(file_);
    for (BoundParameter& bound : result_.parameters) {
      if (bound.indexable) choose(bound);
    }
    for (const auto& [name, semantic] : settings_.options.bindings) {
      if (std::ranges::none_of(result_.parameters,
                               [&chosen = name](const auto& bound) { return bound.parameter.name == chosen; }))
        result_.warnings.push_back({file_.name, fmt::format(R"(has no parameter "{}" to bind)", printable(name))});
    }
    settleLights();
    for (BoundParameter& bound : result_.parameters) {
      if (bound.semantic && bound.semantic->role == SemanticRole::Light && bound.semantic->number >= kMostBoundLights) {
        bound.semantic.reset();
        bound.parameter.binding = Binding::None;
      }
      if (bound.semantic) describe(bound);
    }
    return std::move(result_);
  }

 private:
  void choose(BoundParameter& bound) {
    EffectParameter& parameter = bound.parameter;
    const auto take = [&](std::optional<Semantic> semantic, Binding how) {
      bound.semantic = std::move(semantic);
      parameter.binding = bound.semantic ? how : Binding::None;
      return bound.semantic.has_value();
    };
    const auto& chosen = settings_.options.bindings;
    if (const auto found = chosen.find(parameter.name); found != chosen.end()) {
      if (!found->second.empty() && !take(bySemantic(bound, found->second), Binding::Chosen))
        warnOf(bound, fmt::format(R"(no semantic "{}" suits it)", printable(found->second)));
    } else if (parameter.semantic.empty() || !take(bySemantic(bound, parameter.semantic), Binding::Semantic)) {
      take(byName(bound), Binding::Name);
    }
  }

  std::optional<Semantic> bySemantic(const BoundParameter& bound, std::string_view semantic) {
    if (std::optional<Semantic> own = ofGame(bound, semantic)) return own;
    const EffectParameter& parameter = bound.parameter;
    if (parameter.type.kind == ParameterKind::Texture) return textureNamed(semantic);
    if (parameter.type.rows > 1) return matrixNamed(semantic, parameter.type);

    // DIFFUSE, AMBIENT and the like say too little by themselves, so the annotations or the name must add whose it is.
    const std::string_view object = annotationText(parameter, "Object");
    const PlainName name = PlainName::of(parameter.name);
    std::optional<Semantic> found;
    if (object.empty() && holdsOneOfWords(name.letters, "material mtrl")) {
      found = vectorNamed(fmt::format("material{}", semantic), parameter.type);
    } else if (object.empty() && holdsOneOfWords(name.letters, "light lamp") &&
               !holdsOneOfWords(name.letters, "highlight")) {
      found = vectorNamed(semantic, parameter.type, fmt::format("light{}", name.number.value_or(0)));
    }
    return found ? found : vectorNamed(semantic, parameter.type, object);
  }

  // A value that the author has given a colour holds against a guess from its name.
  std::optional<Semantic> byName(const BoundParameter& bound) {
    const EffectParameter& parameter = bound.parameter;
    const fx::Variable& variable = file_.variables[bound.variable];
    if (std::optional<Semantic> own = ofGame(bound, parameter.name)) return own;
    if (std::optional<Semantic> kernel = texelKernel(parameter)) return kernel;
    if (parameter.type.rows > 1) return matrixNamed(parameter.name, parameter.type);
    if (holdsOneOfWords(parameter.semantic, "RENDERCOLORTARGET RENDERDEPTHSTENCILTARGET")) return std::nullopt;
    if (parameter.type.kind == ParameterKind::Texture) {
      if (variable.type.dimension == fx::Dimension::Cube || variable.type.dimension == fx::Dimension::Volume)
        return std::nullopt;
      if (auto field = materialFieldNamed(parameter.name, parameter.type)) return field;
      if (auto named = textureNamed(parameter.name)) return named;
      return variable.type.base == fx::Base::Sampler && variable.slot == 0 ? textureNamed("diffuse") : std::nullopt;
    }
    std::optional<Semantic> found = materialFieldNamed(parameter.name, parameter.type);
    if (!found && parameter.type.kind == ParameterKind::Float) found = vectorNamed(parameter.name, parameter.type);
    if (found && found->role == SemanticRole::Light && found->geometry != Semantic::Geometry::None)
      return asTheFileMeansIt(bound, *found);
    const bool alwaysLive = found && found->role == SemanticRole::Frame && found->name != "AmbientLight" &&
                            !parameter.annotation("UIWidget") && !parameter.annotation("UIName");
    return bound.hasDefault && !alwaysLive ? std::nullopt : found;
  }

  // Files differ on which way a light's direction points, and on how far off it is. A default shows both: light comes
  // from above, and one that is near is a lamp. Failing that, a file that takes the way light travels turns it round.
  Semantic asTheFileMeansIt(const BoundParameter& bound, Semantic light) const {
    constexpr double kFarthestLamp = 100;  // metres
    const std::span<const double> given = bound.parameter.defaultValue.numbers();
    if (light.geometry == Semantic::Geometry::Point) {
      if (bound.hasDefault && std::hypot(given[0], given[1], given[2]) < kFarthestLamp &&
          light.sort == Semantic::LightSort::Any)
        light.sort = Semantic::LightSort::Local;
      return light;
    }
    const fx::Variable& variable = file_.variables[bound.variable];
    const bool vague = light.sort == Semantic::LightSort::Any && variable.type.base != fx::Base::Struct;
    const bool toLight = given[1] != 0 ? given[1] > 0 : vague && !negates(variable.name);
    return toLight ? lightSemantic("DirectionToLight", light) : light;
  }

  // As in the post-processing samples of the DirectX SDK.
  std::optional<Semantic> texelKernel(const EffectParameter& parameter) const {
    const std::string_view pixels = annotationText(parameter, "ConvertPixelsToTexels");
    const auto isKernel = [&](const BoundParameter& other) {
      return other.parameter.name == pixels && other.parameter.type == parameter.type && other.indexable;
    };
    if (pixels.empty() || pixels == parameter.name || parameter.type.elements == 0 ||
        parameter.type.size() != 2 * static_cast<std::size_t>(parameter.type.elements) ||
        parameter.name.find('.') != std::string::npos || std::ranges::none_of(result_.parameters, isKernel))
      return std::nullopt;
    return Semantic{.name = "ConvertPixelsToTexels", .role = SemanticRole::Texels, .value = std::string(pixels)};
  }

  std::optional<Semantic> ofGame(const BoundParameter& bound, std::string_view name) {
    for (const UserSemantic& own : settings_.semantics) {
      if (!sameIgnoringCase(own.name, name)) continue;
      if (fits(own.sample, bound.parameter.type))
        return Semantic{.name = own.name, .role = SemanticRole::User, .number = own.number};
      warnOf(bound, fmt::format(R"(the semantic "{}" is of type {})", printable(own.name), own.sample.type().name()));
    }
    return std::nullopt;
  }

  bool negates(const std::string& name) const {
    for (std::size_t at = code_.find(name); at != std::string_view::npos; at = code_.find(name, at + 1)) {
      std::string_view before = code_.substr(0, at);
      do {
        before = before.substr(0, before.find_last_not_of(" \t(") + 1);
      } while (takeSuffix(before, "normalize mul"));
      if (before.ends_with('-')) return true;
    }
    return false;
  }

  // Numbers the lights from 0, and makes one with a position a point light and one with none the sun.
  void settleLights() {
    std::vector<Semantic*> lights;
    for (BoundParameter& bound : result_.parameters) {
      if (bound.semantic && bound.semantic->role == SemanticRole::Light) lights.push_back(&*bound.semantic);
    }
    std::uint32_t lowest = 1;
    for (const Semantic* light : lights) lowest = std::min(lowest, light->number);
    for (Semantic* light : lights) light->number -= lowest;
    std::set<std::uint32_t> placed;
    for (const Semantic* light : lights) {
      if (light->geometry == Semantic::Geometry::Point) placed.insert(light->number);
    }
    for (Semantic* light : lights) {
      if (light->sort == Semantic::LightSort::Any && !placed.contains(light->number))
        light->sort = Semantic::LightSort::Directional;
    }
  }

  void describe(BoundParameter& bound) const {
    Semantic& semantic = *bound.semantic;
    const std::string space = folded(annotationText(bound.parameter, "Space"));
    if (isOneOfWords(space, "view eye camera")) semantic.space = Semantic::Space::View;
    if (isOneOfWords(space, "object local model")) semantic.space = Semantic::Space::Object;

    // In the lighting of Direct3D's fixed pipeline, which such structs copy, the power rides with the colour.
    if (semantic.value == "specular color" && file_.variables[bound.variable].type.base == fx::Base::Struct)
      semantic.value = "specular color and power";
    const bool numbered = semantic.role == SemanticRole::Light && semantic.number > 0;
    bound.parameter.boundTo = numbered ? semantic.name + std::to_string(semantic.number) : semantic.name;
  }

  void warnOf(const BoundParameter& bound, const std::string& why) {
    result_.warnings.push_back(file_.variables[bound.variable].place.error(
        fmt::format(R"("{}" ({}) is not bound: {})", bound.parameter.name, bound.parameter.type.name(), why)));
  }

  const fx::EffectFile& file_;
  const EffectSettings& settings_;
  std::string_view code_;
  Bindings result_;
};

}  // namespace

bool Bindings::binds(bool (*matches)(const Semantic&)) const {
  return std::ranges::any_of(parameters, [&](const auto& bound) { return bound.semantic && matches(*bound.semantic); });
}

Bindings bindParameters(const fx::EffectFile& file, const EffectSettings& settings, std::string_view code) {
  return ParameterBinder(file, settings, code).bind();
}

}  // namespace tercet::detail
