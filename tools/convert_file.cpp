#include "convert_file.h"

#include <fmt/core.h>

#include <new>
#include <random>

#include "assets/model_faults.h"
#include "assets/tmesh/tmesh.h"
#include "core/files.h"
#include "import/import_model.h"
#include "import/optimize/optimize_model.h"
#include "obj_export.h"

namespace tercet::tool {
namespace {

namespace fs = std::filesystem;
using detail::hasExtension;
using detail::ModelData;
using detail::toUtf8;

// Null for the saved pose.
Result<const AnimationClip*> clipToPose(const ModelData& model, const PoseOptions& pose, const fs::path& input) {
  const AnimationClip* chosen = nullptr;
  std::string names;
  for (const AnimationClip& clip : model.animations) {
    if (!chosen && (!pose.animation || clip.name == *pose.animation)) chosen = &clip;
    names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", clip.name);
  }
  if (chosen || !pose.animation) return pose.time ? chosen : nullptr;
  return Error{toUtf8(input),
               fmt::format("has no animation \"{}\"; it has {}", *pose.animation, names.empty() ? "none" : names)};
}

Result<void> prepareToWrite(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  std::error_code error;
  for (const fs::path& output : outputs) {
    if (!fs::exists(output, error)) continue;
    for (const fs::path& input : inputs) {
      if (fs::equivalent(input, output, error))
        return Error{toUtf8(output), "is an input; give the result another name"};
    }
  }
  const fs::path folder = outputs.front().parent_path();
  if (folder.empty() || fs::is_directory(folder, error)) return {};
  fs::create_directories(folder, error);
  return error ? Error{toUtf8(outputs.front()), "cannot be written: " + error.message()} : Result<void>();
}

Result<void> writeText(const fs::path& file, const std::string& text) {
  return detail::replaceFile(file, std::as_bytes(std::span(text)));
}

// Files that belong together. Each is written beside its place, and none takes that place until all are whole.
class StagedFiles {
 public:
  StagedFiles() = default;
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles() {
    std::error_code ignored;
    for (const auto& [staged, target] : files_) fs::remove(staged, ignored);
  }

  Result<void> add(const fs::path& file, const std::function<Result<void>(const fs::path&)>& write) {
    std::error_code error;
    if (fs::exists(file, error) && !fs::is_regular_file(file, error)) return write(file);  // a pipe, or a mistake
    fs::path target = fs::canonical(file, error);
    if (error) target = file;
    files_.emplace_back(fs::path(target) += fmt::format(".{:08x}.part", std::random_device()()), target);
    const Result<void> written = write(files_.back().first);
    return written ? written : Error{toUtf8(file), written.error().cause};
  }

  Result<void> commit() const {
    for (const auto& [staged, target] : files_) {
      std::error_code error;
      fs::rename(staged, target, error);
      if (error) return Error{toUtf8(target), "cannot be written: " + error.message()};
    }
    return {};
  }

 private:
  std::vector<std::pair<fs::path, fs::path>> files_;  // where each is, and where it goes
};

Result<void> convertToObj(const ModelData& model, const fs::path& input, const fs::path& output,
                          const PoseOptions& pose) {
  const Result<const AnimationClip*> clip = clipToPose(model, pose, input);
  if (!clip) return clip.error();
  const std::vector<detail::PlacedMesh> placed = detail::stillPose(model, clip.value(), pose.time.value_or(0));
  for (const detail::PlacedMesh& mesh : placed) {
    for (const MeshData& part : mesh.parts) {
      const std::string fault = detail::faultIn(part);
      if (!fault.empty()) return Error{toUtf8(input), fmt::format("in this pose, node {} {}", mesh.node, fault)};
    }
  }
  const ObjExport files = exportObj(model, placed, toUtf8(output.stem()));

  const auto beside = [&](const std::string& name) { return output.parent_path() / detail::fromUtf8(name); };
  std::vector<fs::path> outputs{output, beside(files.libraryName)};
  outputs.reserve(2 + files.textures.size());
  for (const ObjExport::Texture& texture : files.textures) outputs.push_back(beside(texture.name));
  Result<void> written = prepareToWrite(outputs, model.linkedFiles);
  StagedFiles staged;
  for (const ObjExport::Texture& texture : files.textures) {
    if (written)
      written = staged.add(beside(texture.name), [&](const fs::path& to) { return texture.image->savePng(to); });
  }
  if (written)
    written = staged.add(beside(files.libraryName), [&](const fs::path& to) { return writeText(to, files.library); });
  if (written) written = staged.add(output, [&](const fs::path& to) { return writeText(to, files.obj); });
  return written ? staged.commit() : written;
}

Result<void> convertToTmesh(ModelData model, const fs::path& input, const fs::path& output) {
  if (Result<void> ready = prepareToWrite({output}, model.linkedFiles); !ready) return ready;
  detail::optimizeModel(model);
  const std::vector<std::byte> bytes = detail::encodeTmesh(std::exchange(model, {}));
  // The artist hears now, and not the player later, of a model that has outgrown the format.
  if (const Result<ModelData> again = detail::readTmesh(bytes, toUtf8(input)); !again) {
    return Error{toUtf8(input), "as a .tmesh, " + again.error().cause};
  }
  return detail::replaceFile(output, bytes);
}

}  // namespace

Result<void> convertFile(const fs::path& input, const fs::path& output, const PoseOptions& pose,
                         std::vector<fs::path>* read) {
  try {
    Result<ModelData> model = detail::importModel(input);
    if (!model) return model.error();
    for (const std::string& warning : model.value().warnings) warn(Error{toUtf8(input), warning}.message());
    model.value().linkedFiles.push_back(input);
    if (read) *read = model.value().linkedFiles;
    if (hasExtension(output, {".obj"})) return convertToObj(model.value(), input, output, pose);
    return convertToTmesh(std::move(model).value(), input, output);
  } catch (const std::bad_alloc&) {
    return Error{toUtf8(input), "needs more memory than there is"};
  }
}

}  // namespace tercet::tool
