#pragma once

#include <tercet/core/result.h>

#include <filesystem>
#include <string_view>

namespace tercet::tool {

// Absolute, with no link, dot or closing slash, whether or not it exists.
std::filesystem::path realPath(const std::filesystem::path& path);

// Also true of the folder itself.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

// A folder that is filled under another name, and takes its place only when it is whole. Its calls throw
// std::filesystem::filesystem_error.
class StagedFolder {
 public:
  explicit StagedFolder(std::filesystem::path target);
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;
  ~StagedFolder();

  const std::filesystem::path& path() const { return path_; }

  // Both make any folders on the way. A copy is of what a link leads to, and its owner may write it.
  void write(const std::filesystem::path& name, std::string_view text) const;
  void copy(const std::filesystem::path& source, const std::filesystem::path& name) const;

  // Whatever the target held is deleted.
  void commit();

 private:
  std::filesystem::path target_, path_;
};

// The file and the cause.
Error errorOf(const std::filesystem::filesystem_error& failure);

}  // namespace tercet::tool
