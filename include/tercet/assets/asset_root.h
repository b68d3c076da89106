#pragma once

#include <tercet/core/result.h>

#include <filesystem>
#include <string_view>

namespace tercet {

// The folder that assets are named from. It does not follow the working folder.
class AssetRoot {
 public:
  explicit AssetRoot(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }

  // Finds a file by its UTF-8 name, which may be absolute, use backslashes or be in another letter case.
  // Every name for one file gives the same path.
  Result<std::filesystem::path> find(std::string_view name) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tercet
