#pragma once

#include <tercet/effects/effect.h>

#include <array>
#include <memory>

#include "effects/shader.h"

namespace tercet::detail {

// What a material needs of its shader. Each is a macro in the source, so that no pixel pays for what it lacks.
enum ShaderFeature : unsigned { kColorMap = 1, kDetailMaps = 2, kAlphaMask = 4, kAllFeatures = 7 };

// One HLSL source and its compiled forms, one for each set of features. Only the simulation thread uses it.
class ShaderFamily {
 public:
  ShaderFamily(std::string name, std::string source);

  static ShaderFamily& of(const Effect& effect) { return *effect.shaders_; }

  const std::string& name() const { return name_; }

  // Compiles on first use.
  Result<std::shared_ptr<const Shader>> shader(unsigned features);

  // Compiles every form now, so that none can fail later.
  Result<void> compileAll();

 private:
  std::string name_, source_;
  unsigned mentioned_ = 0;  // the features whose macros the source names
  std::array<std::shared_ptr<const Shader>, kAllFeatures + 1> shaders_;
};

}  // namespace tercet::detail
