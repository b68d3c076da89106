#include <fmt/core.h>

#include <algorithm>

#include "commands.h"
#include "core/files.h"
#include "core/text.h"
#include "input_files.h"

namespace tercet::tool {
namespace {

// Which variables the engine sets, and which matrices nothing does.
void describeBindings(const Effect& effect) {
  for (const EffectParameter& parameter : effect.parameters()) {
    const std::string declared = fmt::format("{} {}", parameter.type.name(), parameter.name);
    if (parameter.binding != Binding::None) {
      fmt::print("  bound: {} is {}, by its {}\n", declared, parameter.boundTo,
                 parameter.binding == Binding::Name ? "name" : "semantic");
    } else if (parameter.type.rows > 1) {
      fmt::print("  unset: {} is a matrix that the engine does not set\n", declared);
    }
  }
}

std::vector<Error> mistakesInEffect(World& world, const std::string& file, const EffectOptions& options,
                                    EffectPtr& loaded) {
  const Result<EffectPtr> effect = world.effects().tryLoad(fromWorkingFolder(file), options);
  if (!effect) return {effect.error()};
  loaded = effect.value();
  std::vector<Error> mistakes;
  for (const std::string& technique : loaded->techniques()) {
    const Result<EffectPtr> compiled = world.effects().withTechnique(loaded, technique);
    const auto same = [&](const Error& known) { return known.message() == compiled.error().message(); };
    if (!compiled && std::ranges::none_of(mistakes, same)) mistakes.push_back(compiled.error());
  }
  return mistakes;
}

std::vector<Error> mistakesInModelOrLevel(World& world, const std::string& file) {
  const Result<ModelPtr> model = readModelUnlessLevel(world, file);
  if (!model) return {model.error()};
  return model.value() ? std::vector<Error>() : checkLevel(world, fromWorkingFolder(file));
}

}  // namespace

int check(const std::vector<std::string>& files, const Settings& settings, const EffectOptions& options) {
  int status = 0;
  for (const std::string& file : files) {
    Result<Engine> engine = Engine::create(settings);
    if (!engine) return report(engine.error());
    World& world = engine.value().world();
    EffectPtr effect;
    const std::vector<Error> mistakes = detail::hasExtension(detail::fromUtf8(file), {".fx", ".hlsl"})
                                            ? mistakesInEffect(world, file, options, effect)
                                            : mistakesInModelOrLevel(world, file);
    if (!mistakes.empty()) {
      reportMistakes(mistakes);
      status = 1;
      continue;
    }
    fmt::print("{}: ok\n", detail::printable(file));
    if (effect) describeBindings(*effect);
  }
  return status;
}

}  // namespace tercet::tool
