// What a texture's name says that it holds.
#include "core/text.h"
#include "effects/binding/name_words.h"
#include "effects/binding/semantic.h"

namespace tercet::detail {
namespace {

struct NamedMap {
  std::string_view name, field, spellings;
};

constexpr NamedMap kNamedMaps[] = {
    {"DiffuseMap", "colorMap",
     "diffuse diffusecolor color colour albedo base basecolor decal mesh model main basic scene"},
    {"NormalMap", "normalMap", "normal normals bump"},
    {"EmissiveMap", "emissiveMap", "emissive emission"},
    {"OcclusionMap", "occlusionMap", "occlusion ambientocclusion ao"},
    {"MetalRoughMap", "metalRoughMap", "metalrough metallicroughness"},
};

}  // namespace

std::optional<Semantic> textureNamed(std::string_view name) {
  constexpr std::string_view kTextureWords = "texture sampler samp tex map";
  const PlainName plain = PlainName::of(name);
  if (plain.number.value_or(0) != 0 || plain.letters.empty()) return std::nullopt;
  std::string_view text = plain.letters;
  while (takeSuffix(text, kTextureWords)) continue;
  takePrefix(text, "material");
  takePrefix(text, kTextureWords);
  for (const NamedMap& map : kNamedMaps) {
    if (text.empty() || isOneOfWords(text, map.spellings))
      return Semantic{.name = std::string(map.name), .role = Semantic::Role::Material, .value = std::string(map.field)};
  }
  return std::nullopt;
}

StandIn standInFor(std::string_view nameAndSemantic, TextureKind kind) {
  const std::string text = folded(nameAndSemantic);
  if (kind == TextureKind::Cube || holdsOneOfWords(text, "env reflect sky")) return StandIn::Surroundings;
  if (holdsOneOfWords(text, "normal bump")) return StandIn::FlatNormal;
  if (holdsOneOfWords(text, "noise random")) return StandIn::Noise;
  if (holdsOneOfWords(text, "ramp gradient curve toon grade")) return StandIn::Ramp;
  if (holdsOneOfWords(text, "height displace detail")) return StandIn::Grey;
  const bool timesMaterial = text.starts_with("emissivemap");  // whose emissive colour it scales
  return !timesMaterial && holdsOneOfWords(text, "glow emissi bloom velocity") ? StandIn::Black : StandIn::White;
}

}  // namespace tercet::detail
