#include "debugger/asset_files.h"

#include "core/files.h"
#include "levels/json.h"

namespace tercet::detail {

std::string nameUnder(const AssetRoot& root, const std::filesystem::path& file) {
  const std::u8string name = file.lexically_proximate(root.folder()).generic_u8string();
  return {name.begin(), name.end()};
}

std::set<std::string> filesUnder(const AssetRoot& root, FunctionRef<bool(const std::filesystem::path&)> wanted) {
  namespace fs = std::filesystem;
  constexpr int kMostEntries = 20000;
  std::set<std::string> names;
  std::error_code error;
  fs::recursive_directory_iterator entry(root.folder(), fs::directory_options::skip_permission_denied, error);
  for (int count = 0; !error && entry != fs::end(entry) && count < kMostEntries; entry.increment(error), ++count) {
    if (toUtf8(entry->path().filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (wanted(entry->path())) {
      if (std::string name = nameUnder(root, entry->path()); isUtf8(name)) names.insert(std::move(name));
    }
  }
  return names;
}

}  // namespace tercet::detail
