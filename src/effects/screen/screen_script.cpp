#include "effects/screen/screen_script.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/text.h"
#include "effects/screen/screen_textures.h"
#include "effects/screen/script_commands.h"

namespace tercet::detail {
namespace {

class ScriptRunner {
 public:
  ScriptRunner(const fx::EffectFile& file, const fx::Technique& technique, const ParameterValues& given)
      : file_(file), technique_(technique), given_(given) {}

  Result<ScreenPlan> plan() {
    std::vector<ScriptCommand> commands = scriptOf(technique_.annotations);
    if (std::ranges::find(commands, "pass", &ScriptCommand::verb) == commands.end()) {
      for (const fx::Pass& pass : technique_.passes) commands.push_back({"pass", pass.name});
    }
    if (const Result<void> ran = run(commands); !ran) return ran.error();
    return std::move(plan_);
  }

 private:
  Result<void> run(std::span<const ScriptCommand> commands) {
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (++commandsRun_ > 16 * kMaxScreenSteps || plan_.steps.size() > kMaxScreenSteps || loops_ > kDeepestLoop)
        return fault(fmt::format("is too long; the limit is {} clears and draws", kMaxScreenSteps));
      const ScriptCommand& command = commands[i];
      const std::span<const ScriptCommand> body = loopBody(commands.subspan(i));
      Result<void> done = command.verb == "loopbycount" ? repeat(command.value, body) : obey(command);
      if (!done) return done;
      i += body.size();
    }
    return {};
  }

  // What lies between the first command and its LoopEnd, if it begins a loop.
  static std::span<const ScriptCommand> loopBody(std::span<const ScriptCommand> commands) {
    if (commands[0].verb != "loopbycount") return {};
    std::size_t end = 1;
    for (int open = 1; end < commands.size(); ++end) {
      open += commands[end].verb == "loopbycount" ? 1 : commands[end].verb == "loopend" ? -1 : 0;
      if (open == 0) break;
    }
    return commands.subspan(1, end - 1);
  }

  Result<void> repeat(const std::string& counter, std::span<const ScriptCommand> body) {
    const Result<Vec4> count = valueOf(counter);
    if (!count) return count.error();
    ++loops_;
    for (int done = 0; !body.empty() && static_cast<float>(done + 1) <= count.value().x; ++done) {
      if (Result<void> ran = run(body); !ran) return ran;
    }
    --loops_;
    return {};
  }

  Result<void> obey(const ScriptCommand& command) {
    const std::string &verb = command.verb, value = folded(command.value);
    if (verb == "rendercolortarget" || verb == "rendercolortarget0") return chooseTarget(command.value);
    if (verb == "pass" && !pass_) return runPass(command.value);
    if (verb == "scriptexternal" || (verb == "draw" && pass_ && value != "buffer")) return takeScene(verb == "draw");
    if (verb == "clearsetcolor") {
      const Result<Vec4> color = valueOf(command.value);
      if (!color) return color.error();
      clearColor_ = color.value();
    } else if (verb == "clear") {
      if (value == "color" || value == "color0")
        plan_.steps.push_back({ScreenStep::Kind::Clear, target_, 0, clearColor_});
    } else if (verb == "draw" && pass_) {
      drawBuffer();
    } else if (!value.empty() && !changesNothingHere(verb)) {
      return fault(fmt::format(R"(has "{}={}", which is not supported)", printable(verb), printable(command.value)));
    }
    return {};
  }

  // These concern depth, or the background of the scene, which is the camera's.
  static bool changesNothingHere(std::string_view verb) {
    constexpr std::string_view kVerbs[] = {
        "renderdepthstenciltarget", "clearsetdepth", "clearsetstencil", "cleardepth", "clearcolor", "scriptsignature"};
    return std::ranges::find(kVerbs, verb) != std::end(kVerbs);
  }

  // The target that a pass chooses lasts until the pass ends.
  Result<void> runPass(const std::string& name) {
    const auto found = std::ranges::find_if(technique_.passes,
                                            [&](const fx::Pass& pass) { return sameIgnoringCase(pass.name, name); });
    if (found == technique_.passes.end())
      return fault(fmt::format(R"(names "{}", which is not a pass)", printable(name)));
    std::vector<ScriptCommand> commands = scriptOf(found->annotations);
    if (!saysWhatItDraws(commands))
      commands.push_back({"draw", whatPassDraws(file_, *found) == "geometry" ? "geometry" : "buffer"});
    const std::size_t outerTarget = target_;
    pass_ = static_cast<std::size_t>(found - technique_.passes.begin());
    Result<void> ran = run(commands);
    pass_.reset();
    target_ = outerTarget;
    return ran;
  }

  Result<void> chooseTarget(const std::string& name) {
    target_ = ScreenStep::kPicture;
    if (name.empty()) return {};
    const fx::Variable* texture = variable(name);
    if (!texture || texture->type.base != fx::Base::Texture)
      return fault(fmt::format(R"(draws into "{}", which is not a texture)", printable(name)));
    const auto known = std::ranges::find(plan_.targets, texture->name, &ScreenTarget::name);
    target_ = static_cast<std::size_t>(known - plan_.targets.begin());
    if (known == plan_.targets.end()) plan_.targets.push_back(screenTargetOf(*texture));
    return {};
  }

  // FX Composer's passes, which say what they draw, make up for where Direct3D 9 put the centres of pixels.
  void drawBuffer() {
    const fx::Pass& pass = technique_.passes[*pass_];
    const bool halfTexel = pass.hasVertexShader && pass.shaderModel < 4 && saysWhatItDraws(scriptOf(pass.annotations));
    plan_.steps.push_back({.target = target_, .pass = *pass_, .halfTexel = halfTexel});
  }

  // The camera draws the scene once, into its picture, with its own background. That stands for one geometry pass.
  Result<void> takeScene(bool withOwnPass) {
    const bool again = std::exchange(hasScene_, true);
    if (again && (withOwnPass || plan_.drawsObjects))
      return fault("draws the scene's objects a second time, which is not supported");
    if (again && target_ == ScreenStep::kPicture) return {};
    plan_.drawsObjects = withOwnPass;
    drawScene();
    return {};
  }

  void drawScene() {
    if (target_ == ScreenStep::kPicture) {
      const bool hasBackdrop =
          std::ranges::find(plan_.steps, ScreenStep::Kind::Draw, &ScreenStep::kind) != plan_.steps.end();
      if (hasBackdrop) plan_.beforeScene.insert(plan_.beforeScene.end(), plan_.steps.begin(), plan_.steps.end());
      std::erase_if(plan_.steps, [&](const ScreenStep& step) { return hasBackdrop || step.target == target_; });
      return;
    }
    ScreenStep capture{ScreenStep::Kind::Capture, target_};
    if (!plan_.steps.empty() && plan_.steps.back().kind == ScreenStep::Kind::Clear &&
        plan_.steps.back().target == target_) {
      capture.color = plan_.steps.back().color;
      plan_.background = capture.color;
      plan_.steps.pop_back();
    }
    std::erase_if(plan_.steps, [](const ScreenStep& step) { return step.target == ScreenStep::kPicture; });
    plan_.steps.push_back(capture);
    ScreenTarget& target = plan_.targets[target_];
    target = {.name = target.name, .mipmaps = target.mipmaps};
  }

  const fx::Variable* variable(const std::string& name) const {
    auto found = std::ranges::find(file_.variables, name, &fx::Variable::name);
    if (found == file_.variables.end())
      found = std::ranges::find_if(file_.variables,
                                   [&](const fx::Variable& each) { return sameIgnoringCase(each.name, name); });
    return found != file_.variables.end() ? &*found : nullptr;
  }

  Result<Vec4> valueOf(const std::string& name) const {
    const fx::Variable* found = variable(name);
    if (!found || !found->type.isNumeric())
      return fault(fmt::format(R"(reads "{}", which is not a number or a vector)", printable(name)));
    const ParameterValue* given = givenFor(*found, given_);
    const std::span<const double> numbers = given ? given->numbers() : std::span<const double>(found->value);
    Vec4 value(0, 0, 0, 1);
    for (std::size_t i = 0; i < std::min<std::size_t>(numbers.size(), 4); ++i)
      value[static_cast<int>(i)] = static_cast<float>(std::clamp(numbers[i], -1e30, 1e30));
    return value;
  }

  Error fault(const std::string& cause) const {
    return pass_ ? technique_.passes[*pass_].place.error("the script of this pass " + cause)
                 : technique_.place.error("the script of this technique " + cause);
  }

  static constexpr int kDeepestLoop = 8;

  const fx::EffectFile& file_;
  const fx::Technique& technique_;
  const ParameterValues& given_;
  ScreenPlan plan_;
  std::optional<std::size_t> pass_;
  std::size_t target_ = ScreenStep::kPicture, commandsRun_ = 0;
  Vec4 clearColor_{0};
  int loops_ = 0;
  bool hasScene_ = false;
};

}  // namespace

Result<ScreenPlan> planByScript(const fx::EffectFile& file, const fx::Technique& technique,
                                const ParameterValues& given) {
  return ScriptRunner(file, technique, given).plan();
}

}  // namespace tercet::detail
