#include "effects/screen/script_commands.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"

namespace tercet::detail {
namespace {

template <class Test>
bool passReaches(const fx::EffectFile& file, const fx::Pass& pass, const Test& test) {
  return std::ranges::any_of(pass.variables, [&](std::size_t index) { return test(file.variables[index]); });
}

bool passNamesTarget(const fx::Pass& pass) {
  return std::ranges::any_of(scriptOf(pass.annotations), [](const ScriptCommand& command) {
    return command.verb.starts_with("rendercolortarget") && !command.value.empty();
  });
}

}  // namespace

std::vector<ScriptCommand> scriptOf(const fx::Annotations& annotations) {
  const fx::Annotation* script = fx::findAnnotation(annotations, "Script");
  std::vector<ScriptCommand> commands;
  for (std::string_view rest = script ? std::string_view(script->text) : ""; !rest.empty();) {
    const std::string_view command = rest.substr(0, rest.find(';'));
    rest.remove_prefix(std::min(command.size() + 1, rest.size()));
    const std::string_view verb = command.substr(0, command.find('='));
    const std::string_view value = command.substr(std::min(verb.size() + 1, command.size()));
    if (!trimmed(command).empty()) commands.push_back({folded(trimmed(verb)), std::string(trimmed(value))});
  }
  return commands;
}

bool saysWhatItDraws(const std::vector<ScriptCommand>& commands) {
  return std::ranges::find(commands, "draw", &ScriptCommand::verb) != commands.end();
}

std::string whatPassDraws(const fx::EffectFile& file, const fx::Pass& pass) {
  for (const ScriptCommand& command : scriptOf(pass.annotations)) {
    if (command.verb == "draw") return folded(command.value);
  }
  if (passReaches(file, pass, [](const fx::Variable& each) { return each.type.rows == 4; })) return "geometry";
  const auto isTarget = [](const fx::Variable& each) { return each.semantic == "RENDERCOLORTARGET"; };
  return passReaches(file, pass, isTarget) ? "buffer" : "";
}

bool scriptDrawsBuffer(const fx::EffectFile& file, const fx::Technique& technique) {
  const auto isScripted = [](const fx::Pass& pass) { return !scriptOf(pass.annotations).empty(); };
  const auto drawsBuffer = [&](const fx::Pass& pass) { return whatPassDraws(file, pass) == "buffer"; };
  return std::ranges::any_of(technique.passes, isScripted) && std::ranges::any_of(technique.passes, drawsBuffer);
}

std::vector<std::size_t> passesForObjects(const fx::EffectFile& file, const fx::Technique& technique) {
  std::vector<std::size_t> passes(technique.passes.size());
  std::iota(passes.begin(), passes.end(), std::size_t{0});
  const auto leaveOut = [&](const auto& unwanted) {
    if (!std::ranges::all_of(passes, unwanted)) std::erase_if(passes, unwanted);
  };
  if (scriptDrawsBuffer(file, technique))
    leaveOut([&](std::size_t pass) { return whatPassDraws(file, technique.passes[pass]) != "geometry"; });
  leaveOut([&](std::size_t pass) { return passNamesTarget(technique.passes[pass]); });
  return passes;
}

}  // namespace tercet::detail
