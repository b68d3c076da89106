#include "effects/screen/screen_plan.h"

#include <algorithm>

#include "effects/screen/screen_script.h"
#include "effects/screen/screen_textures.h"
#include "effects/screen/script_commands.h"

namespace tercet::detail {
namespace {

const fx::Technique& techniqueToRun(const fx::EffectFile& file, const std::string& name) {
  const auto found = std::ranges::find(file.techniques, name, &fx::Technique::name);
  return found != file.techniques.end() ? *found : file.techniques.front();
}

// Each pass in turn reads the picture so far, and draws over it.
ScreenPlan planWithoutScript(const fx::EffectFile& file, const fx::Technique& technique, const ParameterValues& given) {
  const PictureReaders readers = pictureReadersOf(file, technique, given);
  ScreenPlan plan;
  if (readers.picture) plan.targets.push_back({file.variables[*readers.picture].name});
  for (const std::size_t original : readers.originals) {
    plan.afterScene.push_back({ScreenStep::Kind::Capture, plan.targets.size()});
    plan.targets.push_back({file.variables[original].name});
  }
  for (std::size_t pass = 0; pass < technique.passes.size(); ++pass) {
    const std::vector<std::size_t>& reached = technique.passes[pass].variables;
    if (readers.picture && std::ranges::binary_search(reached, *readers.picture))
      plan.steps.push_back({ScreenStep::Kind::Capture, 0});
    plan.steps.push_back({.pass = pass});
  }
  return plan;
}

// It has a pixel shader alone, and asks for no more than a sprite would give it.
bool suitsASprite(const fx::Pass& pass) {
  return !pass.hasVertexShader && std::ranges::all_of(pass.inputs, [](const std::string& input) {
    return input == "TEXCOORD0" || input == "COLOR0" || input.find("POS") != std::string::npos;
  });
}

}  // namespace

Result<ScreenPlan> planScreenEffect(const fx::EffectFile& file, const std::string& technique,
                                    const ParameterValues& given) {
  const fx::Technique& chosen = techniqueToRun(file, technique);
  if (scriptDrawsBuffer(file, chosen)) return planByScript(file, chosen, given);
  return planWithoutScript(file, chosen, given);
}

bool isScreenEffect(const fx::EffectFile& file, const std::string& technique) {
  const fx::Technique& chosen = techniqueToRun(file, technique);
  return scriptDrawsBuffer(file, chosen) ||
         (std::ranges::all_of(chosen.passes, suitsASprite) && pictureReadersOf(file, chosen, {}).picture);
}

}  // namespace tercet::detail
