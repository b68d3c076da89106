#include <tercet/assets/asset_root.h>

#include "assets/find_asset.h"

namespace tercet {

AssetRoot::AssetRoot(const std::filesystem::path& folder) {
  std::error_code error;
  folder_ = std::filesystem::absolute(folder.empty() ? "." : folder, error).lexically_normal();
  // The root is often a link, and what find() gives must lie under it.
  if (std::filesystem::path real = std::filesystem::canonical(folder_, error); !error) folder_ = std::move(real);
}

Result<std::filesystem::path> AssetRoot::find(std::string_view name) const {
  Result<std::filesystem::path> found = detail::findAsset(folder_, name);
  if (!found) return found;
  // A link to a model is not followed: the files that the model names lie beside the link.
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::canonical(found.value().parent_path(), error);
  return error ? found.value() : folder / found.value().filename();
}

}  // namespace tercet
