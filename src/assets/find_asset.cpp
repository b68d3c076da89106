#include "assets/find_asset.h"

#include "assets/loading/model_files.h"
#include "core/files.h"

namespace tercet::detail {

bool needsImporter(const std::filesystem::path& file) { return hasExtension(file, {".gltf", ".glb", ".fbx", ".obj"}); }

bool isModelFile(const std::filesystem::path& file) { return needsImporter(file) || hasExtension(file, {".tmesh"}); }

bool isImageFile(const std::filesystem::path& file) {
  return hasExtension(file, {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".hdr", ".dds"});
}

Result<std::filesystem::path> findAsset(const std::filesystem::path& folder, std::string_view name) {
  Result<std::filesystem::path> found = findFile(folder, name);
  if (found || found.error().cause != "no such file" || !needsImporter(fromUtf8(name))) return found;
  Result<std::filesystem::path> converted = findFile(folder, tmeshNameFor(name));
  return converted ? converted : found;
}

}  // namespace tercet::detail
