#include "effects/screen/screen_textures.h"

#include <algorithm>
#include <set>

#include "core/text.h"

namespace tercet::detail {
namespace {

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> words) {
  const std::string lower = folded(text);
  return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

// One number stands for both.
std::optional<Vec2> annotatedPair(const fx::Variable& texture, std::string_view name, double most) {
  const fx::Annotation* found = fx::findAnnotation(texture.annotations, name);
  if (!found || found->numbers.empty()) return std::nullopt;
  const double x = found->numbers[0], y = found->numbers[found->numbers.size() > 1 ? 1 : 0];
  if (!(x > 0 && y > 0)) return std::nullopt;
  return Vec2(std::min(x, most), std::min(y, most));
}

// From a D3DFORMAT's name, such as A16B16G16R16F, or a DXGI_FORMAT's.
ScreenTarget::Precision precisionOf(std::string_view format) {
  if (mentionsAny(format, {"r32", "d32"})) return ScreenTarget::Precision::Full;
  return mentionsAny(format, {"r16", "r10", "r11", "l16"}) ? ScreenTarget::Precision::Half
                                                           : ScreenTarget::Precision::Bytes;
}

// A texture, or a Direct3D 9 sampler that names none, with the lowest register that stands for it.
struct SampledVariable {
  std::size_t variable = 0;
  std::optional<int> slot{};
};

std::vector<SampledVariable> flatTexturesOf(const fx::EffectFile& file, const fx::Technique& technique) {
  std::set<std::size_t> reached;
  for (const fx::Pass& pass : technique.passes) reached.insert(pass.variables.begin(), pass.variables.end());
  std::vector<SampledVariable> samplers, textures;
  for (const std::size_t index : reached) {
    const fx::Variable& variable = file.variables[index];
    const fx::Dimension dimension = variable.type.dimension;
    if (variable.type.isArray() || (dimension != fx::Dimension::Any && dimension != fx::Dimension::Flat)) continue;
    if (variable.type.base == fx::Base::Texture && dimension == fx::Dimension::Flat)
      textures.push_back({index, variable.slot});
    if (variable.type.base != fx::Base::Sampler || variable.samplers.empty()) continue;
    samplers.push_back({variable.samplers[0].texture.value_or(index), variable.slot});
  }
  // Beside a Texture2D, a sampler that names no texture is a SamplerState.
  if (!textures.empty())
    std::erase_if(samplers, [&](const SampledVariable& each) {
      return file.variables[each.variable].type.base == fx::Base::Sampler;
    });
  samplers.insert(samplers.end(), textures.begin(), textures.end());
  return samplers;
}

}  // namespace

const ParameterValue* givenFor(const fx::Variable& variable, const ParameterValues& given) {
  if (const auto named = given.find(variable.name); named != given.end()) return &named->second;
  for (const auto& [name, value] : given) {
    if (!variable.semantic.empty() && sameIgnoringCase(name, variable.semantic)) return &value;
  }
  return nullptr;
}

ScreenTarget screenTargetOf(const fx::Variable& texture) {
  constexpr double kMostScale = 4;
  const fx::Annotation* format = fx::findAnnotation(texture.annotations, "Format");
  const fx::Annotation* levels = fx::findAnnotation(texture.annotations, "MipLevels");
  const std::optional<Vec2> width = annotatedPair(texture, "Width", kMaxImageSize);
  const std::optional<Vec2> height = annotatedPair(texture, "Height", kMaxImageSize);
  const Vec2 sides = width && height ? Vec2(width->x, height->x) : Vec2(0);
  return {.name = texture.name,
          .scale = annotatedPair(texture, "ViewportRatio", kMostScale).value_or(Vec2(1)),
          .size = glm::ivec2(glm::ceil(annotatedPair(texture, "Dimensions", kMaxImageSize).value_or(sides))),
          .precision = precisionOf(format ? std::string_view(format->text) : ""),
          .mipmaps = levels && !levels->numbers.empty() && levels->numbers[0] != 1};
}

PictureReaders pictureReadersOf(const fx::EffectFile& file, const fx::Technique& technique,
                                const ParameterValues& given) {
  std::vector<SampledVariable> unset = flatTexturesOf(file, technique);
  std::erase_if(unset, [&](const SampledVariable& each) {
    const fx::Variable& variable = file.variables[each.variable];
    const fx::Annotation* resource = fx::findAnnotation(variable.annotations, "ResourceName");
    return givenFor(variable, given) || (resource && !resource->text.empty());
  });
  auto first = std::ranges::find_if(unset, [](const SampledVariable& each) { return each.slot == 0; });
  if (first == unset.end()) first = std::ranges::find_if(unset, [](const SampledVariable& each) { return !each.slot; });

  PictureReaders readers;
  if (first != unset.end()) readers.picture = first->variable;
  for (const SampledVariable& each : unset) {
    if (each.variable != readers.picture &&
        mentionsAny(file.variables[each.variable].name, {"scene", "base", "original"}))
      readers.originals.push_back(each.variable);
  }
  return readers;
}

}  // namespace tercet::detail
