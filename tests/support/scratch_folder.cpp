#include "support/scratch_folder.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include "core/files.h"

namespace tercet::test {
namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  do {
    path_ = fs::temp_directory_path() / ("tercet-test-" + std::to_string(std::random_device()()));
  } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::operator/(std::string_view name) const { return path_ / detail::fromUtf8(name); }

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  fs::path file = *this / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string contentsOf(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

fs::path gltfCorpus() { return fs::path(TERCET_CORPUS) / "gltf"; }

std::vector<fs::path> gltfCorpusFiles() {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(gltfCorpus(), absent)) {
    if (entry.path().extension() == ".gltf" || entry.path().extension() == ".glb") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace tercet::test
