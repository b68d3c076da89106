#pragma once

#include <tercet/assets/asset_root.h>

#include <list>

#include "assets/loading/file_cache.h"
#include "assets/user_semantics.h"
#include "effects/shader_family.h"

namespace tercet::detail {

// Reads each effect file once for each way of reading it, and again when it or anything that it needs is saved.
//
// To its FileCache a broken file is an effect like any other, which draws in magenta and holds its error. So all that
// the file includes is watched, and the effect that objects have is the one that the mended file goes into.
class EffectFiles {
 public:
  EffectFiles(const AssetRoot& root, UserSemantics& semantics) : root_(root), semantics_(semantics) {}

  void attach(AssetHost* host);

  // These give the effect with the usual states and technique.
  Result<EffectPtr> tryLoad(std::string_view file, const EffectOptions& options);
  EffectPtr load(std::string_view file, const EffectOptions& options);
  Result<EffectPtr> create(std::string name, std::string text, const EffectOptions& options);

  std::vector<EffectPtr> loaded() const;

  // Empty if it is not from a file, or is a placeholder.
  std::filesystem::path fileOf(const ShaderFamily& family) const;

  // The manager's own macros and include folders.
  EffectOptions shared;

 private:
  // One way of reading files. Only its cache changes, so any thread may read the rest.
  struct Way {
    EffectOptions asked;
    EffectSettings settings;
    std::unique_ptr<FileCache<EffectPtr>> cache{};
  };

  EffectSettings settingsFor(const EffectOptions& options) const;
  Way& wayFor(const EffectOptions& options);
  static FileKind<EffectPtr>::Contents read(const std::filesystem::path& file, const Way& way);
  EffectPtr replace(const EffectPtr& old, const EffectPtr& fresh);
  bool noteLoaded(const EffectPtr& effect);
  void accept(const ShaderFamily& family);

  const AssetRoot& root_;
  UserSemantics& semantics_;
  AssetHost* host_ = nullptr;
  std::list<Way> ways_;
  std::vector<EffectPtr> loaded_;
  std::set<const Effect*> warnedOf_;  // placeholders
};

}  // namespace tercet::detail
