#include "import/import_model.h"

#include <new>

#include "core/files.h"
#include "import/gltf/container.h"
#include "import/gltf/scene.h"
#include "import/import_limits.h"

namespace tercet::detail {
namespace {

ModelData importBytes(std::span<const std::byte> bytes, const std::filesystem::path& folder) {
  const std::string_view raw(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (raw.empty()) refuse("is empty");
  if (looksLikeGltf(raw)) return importGltf(bytes, folder);
  if (raw.starts_with("version https://git-lfs")) refuse("is a Git LFS pointer, not the model; run \"git lfs pull\"");
  refuse("is not a model in a format that Tercet reads: glTF 2.0 (.gltf or .glb)");
}

}  // namespace

Result<ModelData> importModel(const std::filesystem::path& file) {
  try {
    const Result<std::vector<std::byte>> bytes = readFile(file);
    if (!bytes) return bytes.error();
    return importBytes(bytes.value(), file.parent_path());
  } catch (const Refusal& refusal) {
    return Error{toUtf8(file), refusal.cause, refusal.line};
  } catch (const std::bad_alloc&) {
    return Error{toUtf8(file), "needs more memory than there is"};
  }
}

}  // namespace tercet::detail
