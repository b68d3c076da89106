#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

#include "assets/find_asset.h"
#include "convert_file.h"
#include "core/files.h"
#include "core/text.h"
#include "input_files.h"

namespace tercet::tool {
namespace {

namespace fs = std::filesystem;
using detail::hasExtension;
using detail::toUtf8;

int misuse(const Error& error) {
  report(error);
  return 2;
}

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path found = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : found;
}

bool liesIn(const fs::path& path, const fs::path& folder) {
  const fs::path way = resolved(path).lexically_relative(resolved(folder));
  return !way.empty() && *way.begin() != "..";
}

// Each model under one folder becomes a .tmesh at the same place under another.
class FolderConversion {
 public:
  FolderConversion(fs::path from, fs::path to) : from_(std::move(from)), to_(std::move(to)) {}

  int run() {
    collect({});
    if (models_.empty()) return report({toUtf8(from_), "holds no model to convert"});
    std::sort(models_.begin(), models_.end());
    for (const fs::path& model : models_) {
      sources_[outputKey(model)].push_back(model);
      inputs_.insert(resolved(from_ / model));
    }

    std::size_t started = 0, converted = 0;
    for (const fs::path& model : models_) {
      fmt::print("[{}/{}] {}\n", ++started, models_.size(), detail::printable(toUtf8(model)));
      std::fflush(stdout);
      const Result<void> result = convertOne(model);
      if (result) ++converted;
      if (!result) status_ = report(result.error());
    }
    fmt::print("Converted {} of {}\n", converted, models_.size());
    return status_;
  }

 private:
  static fs::path outputOf(fs::path model) { return model.replace_extension(".tmesh"); }

  // Names that differ only in letter case are one file on Windows and macOS.
  static std::string outputKey(const fs::path& model) { return detail::folded(toUtf8(outputOf(model))); }

  // Where the results go inside the source, a .tmesh among them is left from an earlier run.
  bool isModel(const fs::path& file) const {
    if (hasExtension(file, {".tmesh"})) return !liesIn(to_, from_) || !liesIn(file.parent_path(), to_);
    return detail::needsImporter(file);
  }

  // Hidden names, such as .git and the ._ files of macOS, and links to folders, which may loop, are passed over.
  void collect(const fs::path& place) {
    std::error_code error, ignored;
    for (fs::directory_iterator entry(from_ / place, error), end; !error && entry != end; entry.increment(error)) {
      const fs::path name = entry->path().filename();
      if (toUtf8(name).starts_with('.')) continue;
      if (!entry->is_directory(ignored)) {
        if (isModel(entry->path())) models_.push_back(place / name);
      } else if (!entry->is_symlink(ignored)) {
        collect(place / name);
      }
    }
    if (error) status_ = report({toUtf8(from_ / place), "cannot be read: " + error.message()});
  }

  Result<void> convertOne(const fs::path& model) const {
    const fs::path input = from_ / model, output = to_ / outputOf(model);
    if (const std::vector<fs::path>& rivals = sources_.at(outputKey(model)); rivals.size() > 1) {
      return Error{toUtf8(input), fmt::format(R"(and "{}" would both become "{}"; rename one of them)",
                                              toUtf8(from_ / rivals[rivals[0] == model ? 1 : 0]), toUtf8(output))};
    }
    if (inputs_.contains(resolved(output))) {
      return Error{toUtf8(input), fmt::format(R"(would be written over the input "{}")", toUtf8(output))};
    }
    return convertFile(input, output, {});
  }

  fs::path from_, to_;
  std::vector<fs::path> models_;                          // relative to from_
  std::map<std::string, std::vector<fs::path>> sources_;  // of each output
  std::set<fs::path> inputs_;
  int status_ = 0;
};

}  // namespace

int convert(const ConvertOptions& options) {
  const fs::path input = detail::fromUtf8(options.input);
  fs::path output = detail::fromUtf8(options.output);
  std::error_code error;
  const bool fromFolder = fs::is_directory(input, error);
  const bool toFolder = fs::is_directory(output, error) || (!output.empty() && !output.has_filename());
  const bool namesModel = !toFolder && hasExtension(output, {".obj", ".tmesh"});
  if ((options.pose.time || options.pose.animation) && !(namesModel && hasExtension(output, {".obj"}))) {
    return misuse({.cause = "--time and --animation pose an .obj; a .tmesh keeps every clip"});
  }
  if (fromFolder) {
    if (output.empty() || namesModel || (!toFolder && fs::exists(output, error))) {
      return misuse({options.output, "must be a folder, since the input is one"});
    }
    return FolderConversion(input, output).run();
  }
  if (!fs::exists(input, error)) return report({options.input, "no such file"});
  if (!toFolder && !namesModel) return misuse({options.output, "must end in .tmesh or .obj, or be a folder"});
  if (toFolder) output /= input.filename().replace_extension(".tmesh");
  if (fs::equivalent(input, output, error))
    return misuse({toUtf8(output), "is an input; give the result another name"});
  const Result<void> result = convertFile(input, output, options.pose);
  return result ? 0 : report(result.error());
}

}  // namespace tercet::tool
