#pragma once

#include <tercet/effects/effect.h>

#include <map>
#include <memory>

#include "effects/shader.h"

namespace tercet::detail {

// What a material needs of its shader. Each is a macro in the source, so that no pixel pays for what it lacks.
enum ShaderFeature : unsigned { kColorMap = 1, kDetailMaps = 2, kAlphaMask = 4, kAllFeatures = 7 };

// The features' higher bits say how the mesh is deformed. They become the value of TERCET_DEFORM.
inline constexpr unsigned kDeformShift = 8;

// One HLSL source and its compiled forms, one for each set of features. Only the simulation thread uses it.
class ShaderFamily {
 public:
  ShaderFamily(std::string name, std::string source);

  static ShaderFamily& of(const Effect& effect) { return *effect.shaders_; }

  const std::string& name() const { return name_; }

  // Compiles on first use. `world` is the text of "world.hlsli".
  Result<std::shared_ptr<const Shader>> shader(unsigned features, const std::string& world = {});

  // Compiles the form for every kind of material now, so that a mistake is found at once.
  Result<void> compileAll();

 private:
  std::string name_, source_;
  unsigned mentioned_ = 0;      // the features whose macros the source names
  bool includesWorld_ = false;  // as far as is known
  std::map<std::pair<unsigned, std::string>, std::shared_ptr<const Shader>> shaders_;
};

}  // namespace tercet::detail
