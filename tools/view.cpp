#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <stdexcept>

#include "commands.h"
#include "core/files.h"
#include "core/text.h"
#include "input_files.h"
#include "showcase.h"

namespace tercet::tool {
namespace {

// Plays one of a model's clips in a loop. Right or Tab goes to the next, Left to the one before, and Space pauses.
class ClipBrowser {
 public:
  ClipBrowser(Ref<WorldObject> shown, std::vector<ShownClip> clips, std::string stem)
      : shown_(shown), clips_(std::move(clips)), stem_(std::move(stem)) {
    play(0);
  }

  void operator()(float /*seconds*/) {
    const Input& input = shown_->world().input();
    if (input.pressed(Key::Right) || input.pressed(Key::Tab)) play(index_ + 1);
    if (input.pressed(Key::Left)) play(index_ + clips_.size() - 1);
    if (input.pressed(Key::Space))
      shown_->animator().paused() ? shown_->animator().resume() : shown_->animator().pause();
  }

 private:
  void play(std::size_t index) {
    index_ = index % clips_.size();
    const std::string& name = clips_[index_].name;
    shown_->animator().play(name, {.from = 0.0f});
    shown_->world().window().title = fmt::format("{}: {} ({} of {}) - tercet view", stem_,
                                                 name == "*" ? "all clips" : name, index_ + 1, clips_.size());
  }

  Ref<WorldObject> shown_;
  std::vector<ShownClip> clips_;
  std::string stem_;
  std::size_t index_ = 0;
};

int viewWith(const EffectFlags& effect, int argc, const char* const* argv) {
  std::string file;
  App app(argc, argv, {.title = "tercet view"});
  app.option("FILE", file, "A model or a level");
  if (const std::optional<int> status = app.readFlags()) return *status;
  if (file.empty()) {
    report({.cause = "tercet view needs a FILE"});
    return 2;
  }
  Result<Engine> trial = trialEngine(app.settings());
  if (!trial) return report(trial.error());
  const Result<ModelPtr> model = readModelUnlessLevel(trial.value().world(), file);
  if (!model) return report(model.error());
  if (!model.value() && !passesCheck(trial.value().world(), file)) return 1;

  return app.run([&](World& world) {
    const RenderOptions defaults;
    const std::string stem = detail::toUtf8(detail::fromUtf8(file).stem());
    world.window().title = stem + " - tercet view";
    if (model.value()) {
      // Only what this world has loaded itself is read again when the file is saved.
      const ModelPtr own = world.meshes().loadModel(fromWorkingFolder(file));
      const std::vector<ShownClip> clips = clipsToShow(*own);
      const Ref<WorldObject> shown =
          showcase(world, own, clips.empty() ? ShownClip{} : clips[0], defaults.yaw, defaults.pitch);
      if (!clips.empty()) world.everyTick(ClipBrowser(shown, clips, stem), {.owner = shown});
    } else {
      loadOrThrow(world, file);
      showcaseLevel(world, defaults.yaw, defaults.pitch);
    }
    const Result<void> applied = showEffect(world, effect, {.inStudio = model.value() != nullptr});
    if (!applied) throw std::runtime_error(applied.error().message());
    addWindowKeys(world);
  });
}

}  // namespace

// The effect's flags are taken out first, and App reads the rest.
int view(int argc, const char* const* argv) {
  EffectFlags effect;
  CLI::App parser;
  parser.allow_extras()->set_help_flag();
  addEffectFlags(parser, effect);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    report({.cause = detail::printable(error.what()) + "\nRun with --help for the flags."});
    return 2;
  }
  const std::vector<std::string> rest = parser.remaining();
  std::vector<const char*> arguments{argv[0]};
  arguments.reserve(rest.size() + 1);
  for (const std::string& argument : rest) arguments.push_back(argument.c_str());
  const int status = viewWith(effect, static_cast<int>(arguments.size()), arguments.data());
  if (std::ranges::count(rest, "--help") + std::ranges::count(rest, "-h") > 0)
    fmt::print("{}", CLI::Formatter().make_group("Effects", false, std::as_const(parser).get_options()));
  return status;
}

}  // namespace tercet::tool
