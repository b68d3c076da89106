#include "import/import_model.h"

#include <new>

#include "assets/model_faults.h"
#include "assets/tmesh/tmesh.h"
#include "core/files.h"
#include "core/text.h"
#include "import/fbx/fbx.h"
#include "import/gltf/container.h"
#include "import/gltf/scene.h"
#include "import/import_limits.h"
#include "import/obj/obj.h"

namespace tercet::detail {
namespace {

ModelData importBytes(std::span<const std::byte> bytes, const std::filesystem::path& file) {
  const std::string_view raw = asText(bytes);
  if (raw.empty()) refuse("is empty");
  if (looksLikeGltf(raw)) return importGltf(bytes, file.parent_path());
  if (looksLikeFbx(raw)) return importFbx(bytes, file);
  if (raw.starts_with("version https://git-lfs")) refuse("is a Git LFS pointer, not the model; run \"git lfs pull\"");
  if (hasExtension(file, {".obj"})) return importObj(bytes, file);
  refuse("is not a model in a format that Tercet reads: glTF 2.0, FBX, OBJ or .tmesh");
}

}  // namespace

Result<ModelData> importModel(const std::filesystem::path& file) {
  if (hasExtension(file, {".tmesh"})) return readTmesh(file);
  try {
    const Result<std::vector<std::byte>> bytes = readFile(file);
    if (!bytes) return bytes.error();
    if (looksLikeTmesh(asText(bytes.value()))) return readTmesh(bytes.value(), toUtf8(file));
    ModelData model = importBytes(bytes.value(), file);
    if (std::string fault = faultIn(model); !fault.empty()) return Error{toUtf8(file), std::move(fault)};
    return model;
  } catch (const Refusal& refusal) {
    return Error{toUtf8(file), refusal.cause, refusal.line};
  } catch (const std::bad_alloc&) {
    return Error{toUtf8(file), "needs more memory than there is"};
  }
}

}  // namespace tercet::detail
