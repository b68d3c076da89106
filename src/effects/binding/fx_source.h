#pragma once

#include <filesystem>

#include "effects/binding/glue.h"

namespace tercet::detail {

// An effect file. It keeps the text of all that it has included, so a form that is compiled later is of the same save.
class FxSource {
 public:
  FxSource(EffectText text, EffectSettings settings) : text_(std::move(text)), settings_(std::move(settings)) {}

  // Reads the file, its includes and its textures, and adds them to `linkedFiles` even if that fails.
  Result<void> read(std::vector<std::filesystem::path>& linkedFiles);

  // Unless it has been read. The functions below call this too, and then it must succeed.
  Result<void> readOnce();

  const EffectOutline& outline();
  const fx::EffectFile& file() { return plain().file; }

  // Leaves out of `form` what makes no difference to this file.
  void simplify(ShaderForm& form);

  Result<ShaderPasses> compile(ShaderForm form);

 private:
  const BoundFile& plain();
  Result<BoundFile> readFor(const ShaderForm& form, fx::FilesRead& touched);
  Result<fx::SourceText> include(const std::string& includer, const std::string& written);
  std::vector<std::filesystem::path> folders() const;
  void loadTextures(std::vector<std::filesystem::path>& linkedFiles);
  void giveTextures(Bindings& bindings) const;
  void describe();

  EffectText text_;
  EffectSettings settings_;
  std::map<std::pair<std::string, std::string>, fx::SourceText> included_;  // by the includer and the name it wrote
  std::string code_;                                                        // its own text and those, with no comments
  std::map<std::string, ImagePtr> textures_;                                // by parameter
  std::optional<BoundFile> plain_;                                          // for a form with no features
  EffectOutline outline_;
  std::set<std::string> perObject_;  // by annotation
  unsigned mentioned_ = 0;
  bool includesWorld_ = false;
};

}  // namespace tercet::detail
