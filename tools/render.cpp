#include <fmt/core.h>

#include "commands.h"
#include "core/files.h"
#include "input_files.h"
#include "showcase.h"

namespace tercet::tool {
namespace {

Result<ShownClip> clipToRender(const ModelPtr& model, const RenderOptions& options) {
  if (!options.time && options.animation.empty()) return ShownClip{};
  const std::vector<ShownClip> clips = clipsToShow(*model);
  if (options.animation.empty()) return clips.empty() ? ShownClip{} : clips[0];
  std::string names;
  for (const ShownClip& clip : clips) {
    if (clip.name == options.animation) return clip;
    names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", clip.name);
  }
  return Error{options.file,
               fmt::format("has no animation \"{}\"; it has {}", options.animation, names.empty() ? "none" : names)};
}

void stageModel(World& world, const ModelPtr& model, const ShownClip& clip, const RenderOptions& options) {
  const Ref<WorldObject> shown = showcase(world, model, clip, options.yaw, options.pitch);
  if (clip.name.empty()) return;
  shown->animator().play(clip.name,
                         {.loop = false, .speed = 0, .from = options.time.value_or(clip.start) - clip.start});
}

}  // namespace

int render(const RenderOptions& options) {
  for (const std::string& input : {options.file, options.effect.file}) {
    std::error_code absent;
    if (!std::filesystem::equivalent(detail::fromUtf8(input), detail::fromUtf8(options.output), absent)) continue;
    report({options.output, "is an input; give -o another name for the picture"});
    return 2;
  }
  Result<Engine> trial = trialEngine(options.settings);
  if (!trial) return report(trial.error());
  const Result<ModelPtr> model = readModelUnlessLevel(trial.value().world(), options.file);
  if (!model) return report(model.error());
  if (!model.value() && !passesCheck(trial.value().world(), options.file)) return 1;
  if (!model.value() && (options.time || !options.animation.empty())) {
    report({options.file, "is a level; --time and --animation pose a model"});
    return 2;
  }
  const Result<ShownClip> clip = clipToRender(model.value(), options);
  if (!clip) return report(clip.error());
  Result<Engine> engine = Engine::create(options.settings);
  if (!engine) return report(engine.error());

  World& world = engine.value().world();
  world.graphics().antialiasing = Antialiasing::On;
  world.graphics().detailError = 0;
  if (model.value()) {
    stageModel(world, model.value(), clip.value(), options);
  } else {
    const Result<std::vector<Ref<Spatial>>> loaded = loadLevel(world, fromWorkingFolder(options.file));
    if (!loaded) return report(loaded.error());
    showcaseLevel(world, options.yaw, options.pitch);
  }
  const Result<void> shown = showEffect(world, options.effect, {model.value() != nullptr, options.time});
  if (!shown) return report(shown.error());
  engine.value().tick();
  engine.value().draw();
  const Result<void> saved = engine.value().capture().savePng(detail::fromUtf8(options.output));
  return saved ? 0 : report(saved.error());
}

}  // namespace tercet::tool
