#include <fmt/core.h>
#include <tercet/levels/level.h>

#include <algorithm>
#include <set>

#include "assets/find_asset.h"
#include "core/files.h"
#include "levels/builder.h"
#include "levels/draft.h"
#include "levels/saves/level_change.h"
#include "levels/saving.h"

namespace tercet {
namespace {

using detail::LoadAs;

struct Reading {
  std::shared_ptr<const detail::Blueprint> blueprint;
  std::vector<Error> mistakes;
};

// By file and line. One in a prefab is met once for each instance, and is given once.
void tidyMistakes(std::vector<Error>& mistakes) {
  std::ranges::stable_sort(mistakes, {}, [](const Error& error) { return std::tie(error.file, error.line); });
  std::set<std::string> seen;
  std::erase_if(mistakes, [&](const Error& error) { return !seen.insert(error.message()).second; });
}

Reading readLevel(World& world, std::string_view name, LoadAs role) {
  Reading reading;
  detail::LevelFiles files(world, reading.mistakes);
  const detail::PrefabSource source = files.open(name);
  std::optional<detail::Draft> draft;
  if (source) draft = draftOf(files, source, source.isWholeFile() ? role : LoadAs::Prefab);
  if (draft) reading.blueprint = detail::link(world, files, *draft);
  tidyMistakes(reading.mistakes);
  return reading;
}

Error summaryOf(const std::vector<Error>& mistakes) {
  constexpr std::size_t kMostListed = 20;
  Error first = mistakes[0];
  for (std::size_t i = 1; i < mistakes.size() && i < kMostListed; ++i)
    first.cause.append("\n").append(mistakes[i].message());
  if (mistakes.size() > kMostListed)
    first.cause += fmt::format("\nand {} more mistakes", mistakes.size() - kMostListed);
  return first;
}

// A name that leads to a file already, in whatever spelling, replaces that file.
std::filesystem::path placeToSave(const AssetRoot& root, std::string_view name) {
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  const Result<std::filesystem::path> known = root.find(name);
  const std::filesystem::path path = known ? known.value() : root.folder() / detail::fromUtf8(slashed);
  const Result<std::filesystem::path> folder = detail::findFile({}, detail::toUtf8(path.parent_path()));
  std::error_code error;
  const std::filesystem::path real = folder ? std::filesystem::canonical(folder.value(), error) : "";
  return real.empty() ? path : real / path.filename();
}

}  // namespace

Result<std::vector<Ref<Spatial>>> loadLevel(World& world, std::string_view file) {
  const Reading reading = readLevel(world, file, LoadAs::Level);
  if (!reading.mistakes.empty()) return summaryOf(reading.mistakes);
  return detail::build(world, *reading.blueprint);
}

Result<void> changeLevel(World& world, std::string_view file, LevelChangeOptions options) {
  Reading reading = readLevel(world, file, LoadAs::Level);
  if (!reading.mistakes.empty()) return summaryOf(reading.mistakes);
  detail::changeLevelSoon(world, std::move(reading.blueprint), std::move(options));
  return {};
}

std::vector<Error> checkLevel(World& world, std::string_view file) {
  return readLevel(world, file, LoadAs::Level).mistakes;
}

Result<void> saveLevel(World& world, std::string_view file) { return saveLevel(world.root(), file); }

Result<void> saveLevel(Ref<Spatial> top, std::string_view file) {
  if (!top) return Error{std::string(file), "cannot be saved: the object has been destroyed"};
  const std::filesystem::path path = placeToSave(top->world().assetRoot(), file);
  if (detail::isModelFile(path))
    return Error{detail::toUtf8(path), "cannot be saved: a level is saved as .json, not as a model"};
  detail::Losses losses;
  const Result<detail::Blueprint> level = detail::capture(top, losses);
  const Result<std::string> text =
      level ? levelText(top->world(), level.value(), path.parent_path(), losses) : level.error();
  if (!text) return Error{detail::toUtf8(path), "cannot be saved: " + text.error().cause};
  Result<void> written = detail::replaceFile(path, std::as_bytes(std::span(text.value())));
  if (written) losses.report(detail::toUtf8(path));
  return written;
}

Result<Prefab> loadPrefab(World& world, std::string_view file) {
  const Reading reading = readLevel(world, file, LoadAs::Prefab);
  if (!reading.mistakes.empty()) return summaryOf(reading.mistakes);
  return detail::Blueprint::wrap(reading.blueprint);
}

Ref<Spatial> Prefab::spawn(World& world, Vec3 position, Quat rotation, std::string_view name) const {
  if (!blueprint_) fail("an empty Prefab cannot be spawned");
  // What is spawned may drop the last other hold on this prefab.
  const std::shared_ptr<const detail::Blueprint> held = blueprint_;
  const detail::Placement placement{position, rotation, name};
  return detail::build(world, *held, &placement)[0];
}

}  // namespace tercet
