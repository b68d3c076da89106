#include <fmt/core.h>

#include "commands.h"
#include "core/files.h"
#include "core/text.h"
#include "showcase.h"

namespace tercet::tool {
namespace {

std::vector<Error> mistakesIn(World& world, const std::string& file) {
  const std::string ending = detail::toUtf8(detail::fromUtf8(file).extension());
  const auto endsIn = [&](std::string_view wanted) { return detail::sameIgnoringCase(ending, wanted); };
  if (endsIn(".hlsl") || endsIn(".fx")) {
    const Result<EffectPtr> effect = world.effects().tryLoad(fromWorkingFolder(file));
    return effect ? std::vector<Error>() : std::vector{effect.error()};
  }
  const Result<ModelPtr> model = readModelUnlessLevel(world, file);
  if (!model) return {model.error()};
  return model.value() ? std::vector<Error>() : checkLevel(world, fromWorkingFolder(file));
}

}  // namespace

int check(const std::vector<std::string>& files, const Settings& settings) {
  int status = 0;
  for (const std::string& file : files) {
    Result<Engine> engine = Engine::create(settings);
    if (!engine) return report(engine.error());
    const std::vector<Error> mistakes = mistakesIn(engine.value().world(), file);
    for (const Error& mistake : mistakes) status = report(mistake);
    if (mistakes.empty()) fmt::print("{}: ok\n", detail::printable(file));
  }
  return status;
}

}  // namespace tercet::tool
