#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "assets/find_asset.h"
#include "convert_file.h"
#include "core/files.h"
#include "core/text.h"
#include "ship/pack_parts.h"

namespace tercet::tool {
namespace {

namespace fs = std::filesystem;
using detail::hasExtension;
using detail::toUtf8;

// What editors keep, which the engine cannot read.
bool isWorkingFile(const fs::path& file) {
  const std::string name = toUtf8(file.filename());
  return name.ends_with('~') || detail::sameIgnoringCase(name, "Thumbs.db") ||
         hasExtension(file, {".blend", ".blend1", ".ma", ".mb", ".psd", ".xcf", ".kra"});
}

class AssetPacker {
 public:
  AssetPacker(fs::path source, const StagedFolder& staged) : source_(std::move(source)), staged_(staged) {}

  Result<void> run() {
    if (Result<void> listed = collect({}); !listed) return listed;
    for (const fs::path& file : files_) {
      if (!detail::needsImporter(file)) continue;
      if (Result<void> converted = convertModel(file); !converted) return converted;
    }
    std::size_t copied = 0;
    for (const fs::path& file : files_) {
      if (!isCopied(file)) continue;
      staged_.copy(source_ / file, "assets" / file);
      ++copied;
    }
    fmt::print("Assets: {} converted, {} copied\n", models_.size(), copied);
    return {};
  }

 private:
  static fs::path convertedName(fs::path model) { return model.replace_extension(".tmesh"); }

  // Links are followed, as the game follows them.
  Result<void> collect(const fs::path& place) {
    const fs::path folder = source_ / place, real = realPath(folder);
    if (std::ranges::count(above_, real) > 0) return Error{toUtf8(folder), "is a link to a folder that holds it"};
    if (isWithin(staged_.path(), real)) return Error{toUtf8(folder), "holds the output; pack into another folder"};
    above_.push_back(real);
    for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(folder), {})) {
      const fs::path name = place / entry.filename();
      if (toUtf8(entry.filename()).starts_with('.')) continue;
      if (fs::is_directory(entry)) {
        if (Result<void> listed = collect(name); !listed) return listed;
      } else if (isWorkingFile(entry)) {
        fmt::print("Left out {}\n", detail::printable(toUtf8(name)));
      } else if (fs::is_regular_file(entry)) {
        files_.push_back(name);
      } else {
        return Error{toUtf8(entry), fs::exists(entry) ? "is not a regular file" : "is a link to nothing"};
      }
    }
    above_.pop_back();
    return {};
  }

  Result<void> convertModel(const fs::path& model) {
    const auto [rival, first] = models_.try_emplace(detail::folded(toUtf8(convertedName(model))), model);
    if (!first) {
      return Error{toUtf8(source_ / model), fmt::format(R"(and "{}" would both become "{}"; rename one of them)",
                                                        toUtf8(rival->second), toUtf8(convertedName(model)))};
    }
    std::vector<fs::path> read;
    Result<void> converted = convertFile(source_ / model, staged_.path() / "assets" / convertedName(model), {}, &read);
    for (const fs::path& file : read) absorbed_.insert(realPath(file));
    return converted;
  }

  // A model's textures stay, though its .tmesh holds them too, since a level or the code may also name them.
  bool isCopied(const fs::path& file) const {
    if (detail::needsImporter(file)) return false;
    if (hasExtension(file, {".bin", ".mtl"})) return !absorbed_.contains(realPath(source_ / file));
    const auto model = models_.find(detail::folded(toUtf8(file)));
    if (model == models_.end()) return true;
    warn(Error{toUtf8(source_ / file),
               fmt::format(R"(is left out for a fresh one made from "{}")", toUtf8(model->second))}
             .message());
    return false;
  }

  fs::path source_;
  const StagedFolder& staged_;
  std::vector<fs::path> above_;             // the folders that collect() is in
  std::vector<fs::path> files_;             // relative to source_
  std::map<std::string, fs::path> models_;  // by the name of the .tmesh, in lower case
  std::set<fs::path> absorbed_;
};

}  // namespace

Result<void> packAssets(const fs::path& source, const StagedFolder& staged) {
  return AssetPacker(source, staged).run();
}

}  // namespace tercet::tool
