#pragma once

#include <filesystem>

#include "effects/shader_family.h"

namespace tercet::detail {

// An effect's text, and where it came from.
struct EffectText {
  std::string name{};
  std::string text{};
  std::filesystem::path folder{};  // where its includes and textures are looked for first
};

// Reads either kind of effect and compiles its usual technique, on any thread. The other files that it needed are
// added to `linkedFiles`, even if it fails.
Result<std::shared_ptr<ShaderFamily>> readEffect(EffectText text, const EffectSettings& settings,
                                                 std::vector<std::filesystem::path>& linkedFiles);

// One of the engine's own, such as "lit". It is read and compiled only as it is needed.
std::shared_ptr<ShaderFamily> builtInEffect(const std::string& name);

}  // namespace tercet::detail
