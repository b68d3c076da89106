// What an effect is read with, and what comes of compiling it.
#pragma once

#include <tercet/effects/effect.h>

#include <map>
#include <memory>
#include <set>
#include <tuple>

#include "effects/shader.h"

namespace tercet::detail {

// What a material needs of its shader. Each is a macro in the source, so that no pixel pays for what it lacks.
enum ShaderFeature : unsigned { kColorMap = 1, kDetailMaps = 2, kAlphaMask = 4, kAllFeatures = 7 };

// The features' higher bits say how the mesh is deformed. They become the value of TERCET_DEFORM.
inline constexpr unsigned kDeformShift = 8;

// One way of compiling an effect.
struct ShaderForm {
  std::string technique{};  // empty for the usual one
  unsigned features = 0;
  std::string world{};                // the text of "world.hlsli"
  std::set<std::string> given{};      // parameters that the material sets, so that the engine must not
  std::set<std::string> perObject{};  // parameters that some object has a value of its own for
  bool screen = false;                // it covers the picture: POSITION is a corner in clip space

  auto key() const { return std::tie(technique, features, world, given, perObject, screen); }
  bool operator<(const ShaderForm& other) const { return key() < other.key(); }
};

// One shader for each pass, in the order of drawing. There is at least one.
using ShaderPasses = std::vector<std::shared_ptr<const Shader>>;

// What an effect says of itself.
struct EffectOutline {
  std::vector<std::string> techniques{};
  std::string usualTechnique{};
  std::vector<EffectParameter> parameters{};
  std::vector<Error> warnings{};
  std::vector<std::uint32_t> userSemantics{};  // the numbers of those that it uses
};

// A semantic that the game has defined.
struct UserSemantic {
  std::string name{};
  ParameterValue sample{};  // for its type
  std::uint32_t number = 0;
};

// All that a source is read with. The options hold the manager's macros and folders too.
struct EffectSettings {
  EffectOptions options{};
  std::vector<UserSemantic> semantics{};
};

// An effect's text, and where it came from.
struct EffectText {
  std::string name{};
  std::string text{};
  std::filesystem::path folder{};  // where its includes and textures are looked for first; empty for the engine's own
};

}  // namespace tercet::detail
