// Compiled stages on disk, by their content. Whatever goes wrong with the disk only costs a compilation.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "effects/fx/spirv_module.h"

namespace tercet::detail::fx {

class StageCache {
 public:
  // An empty `folder` keeps nothing.
  explicit StageCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // TERCET_SHADER_CACHE, which is a folder or "off"; otherwise tercet/shaders in the user's cache folder.
  static std::filesystem::path defaultFolder();

  // `key` is all that the result depends on. An entry holds the whole of it, so two keys are never confused.
  std::optional<Words> find(const std::string& key) const;
  void keep(const std::string& key, const Words& words) const;

 private:
  std::filesystem::path fileOf(const std::string& key) const;

  std::filesystem::path folder_;
};

}  // namespace tercet::detail::fx
