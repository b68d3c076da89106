// Files for tests: a temporary folder, and the sample models where they exist.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::test {

// A new, empty folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const;

  // Writes a file, and any folders on the way to it.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

std::string contentsOf(const std::filesystem::path& file);

// The folder of glTF samples, which may not exist, and every .gltf and .glb in it, sorted.
std::filesystem::path gltfCorpus();
std::vector<std::filesystem::path> gltfCorpusFiles();

}  // namespace tercet::test
