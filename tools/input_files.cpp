#include "input_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "core/files.h"
#include "core/text.h"
#include "levels/model_level.h"

namespace tercet::tool {
namespace {

// A game takes the .tmesh of a model that is missing, but a command must speak of the file that it was given.
Result<ModelPtr> loadNamedModel(World& world, const std::string& file) {
  const std::string path = fromWorkingFolder(file);
  if (const Result<std::filesystem::path> found = detail::findFile({}, path); !found) return found.error();
  return world.meshes().tryLoadModel(path);
}

}  // namespace

int report(const Error& error) {
  fmt::print(stderr, "error: {}\n", error.message());
  return 1;
}

void reportMistakes(std::span<const Error> mistakes) {
  for (const Error& mistake : mistakes) report(mistake);
  const auto lacksClass = [](const Error& mistake) {
    const auto says = [&](std::string_view words) { return mistake.cause.find(words) != std::string::npos; };
    return says("this program has no class") || says("no class has an input");
  };
  if (std::ranges::none_of(mistakes, lacksClass)) return;
  fmt::print(stderr,
             "note: tercet knows only the built-in classes. If the level uses a game's own, run that game with "
             "--check-level FILE.\n");
}

std::string fromWorkingFolder(const std::string& file) {
  std::error_code error;
  const std::filesystem::path path = std::filesystem::absolute(detail::fromUtf8(file), error);
  return error ? file : detail::toUtf8(path);
}

Result<ModelPtr> readModel(const std::string& file) {
  Result<Engine> engine = Engine::create({.backend = Backend::Null});
  if (!engine) return engine.error();
  return loadNamedModel(engine.value().world(), file);
}

Result<ModelPtr> readModelUnlessLevel(World& world, const std::string& file) {
  if (detail::folded(detail::toUtf8(detail::fromUtf8(file).extension())).starts_with(".json")) return ModelPtr();
  Result<ModelPtr> model = loadNamedModel(world, file);
  return model && detail::holdsEntities(*model.value()) ? ModelPtr() : model;
}

Result<Engine> trialEngine(const Settings& settings) {
  return Engine::create({.assetRoot = settings.assetRoot, .backend = Backend::Null});
}

bool passesCheck(World& world, const std::string& file) {
  const std::vector<Error> mistakes = checkLevel(world, fromWorkingFolder(file));
  reportMistakes(mistakes);
  return mistakes.empty();
}

void loadOrThrow(World& world, const std::string& file) {
  const Result<std::vector<Ref<Spatial>>> loaded = loadLevel(world, fromWorkingFolder(file));
  if (!loaded) throw std::runtime_error(loaded.error().message());
}

}  // namespace tercet::tool
