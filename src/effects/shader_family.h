#pragma once

#include "effects/shader_form.h"

namespace tercet::detail {

namespace fx {
struct EffectFile;
}
class FxSource;

// One source and its compiled forms. Only the simulation thread uses it, once it has been loaded.
class ShaderFamily {
 public:
  // Reads the text and compiles its usual technique, on any thread. The other files that it needed are added to
  // `linkedFiles`, even if it fails.
  static Result<std::shared_ptr<ShaderFamily>> read(EffectText text, EffectSettings settings,
                                                    std::vector<std::filesystem::path>& linkedFiles);

  // One of the engine's own, such as "lit". It is read and compiled only as it is needed.
  static std::shared_ptr<ShaderFamily> builtIn(const std::string& name);

  // Likewise, of text that can include only the engine's files.
  ShaderFamily(std::string name, std::string hlsl);
  ~ShaderFamily();

  static ShaderFamily& of(const Effect& effect) { return *effect.shaders_; }
  static EffectPtr effectOf(std::shared_ptr<ShaderFamily> family);

  // The form that `effect` has on a plain mesh with a plain material.
  static ShaderForm formOf(const Effect& effect) { return {.technique = effect.technique_}; }

  const std::string& name() const { return name_; }
  const EffectOutline& outline() const;
  const fx::EffectFile* file() const;

  // Compiles on first use.
  Result<ShaderPasses> passes(ShaderForm form);

  // The first pass of the usual technique. `world` is the text of "world.hlsli".
  Result<std::shared_ptr<const Shader>> shader(unsigned features, const std::string& world = {});

  // Compiles the form for every kind of material now, so that a mistake is found at once.
  Result<void> compileAll(const std::string& technique = {});

  // Takes over the source and the compiled forms of a newer version.
  void replaceWith(ShaderFamily&& fresh);

  EffectOptions options;  // as they were asked for
  std::optional<Error> error;
  bool placeholder = false;         // no version of its file has been good
  std::set<std::string> perObject;  // the parameters that objects have set

 private:
  std::string name_;
  std::unique_ptr<FxSource> source_;
  std::map<ShaderForm, ShaderPasses> forms_;
};

}  // namespace tercet::detail
