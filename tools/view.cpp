#include "commands.h"
#include "core/files.h"
#include "showcase.h"

namespace tercet::tool {

int view(int argc, const char* const* argv) {
  std::string file;
  App app(argc, argv, {.title = "tercet view"});
  app.option("FILE", file, "A .gltf or .glb model, or a level");
  if (const std::optional<int> status = app.readFlags()) return *status;
  if (file.empty()) {
    report({.cause = "tercet view needs a FILE"});
    return 2;
  }
  Result<Engine> trial = trialEngine(argc, argv);
  if (!trial) return report(trial.error());
  const Result<ModelPtr> model = readModelUnlessLevel(trial.value().world(), file);
  if (!model) return report(model.error());
  if (!model.value() && !passesCheck(trial.value().world(), file)) return 1;

  return app.run([&](World& world) {
    const RenderOptions defaults;
    if (model.value()) {
      showcase(world, model.value(), defaults.yaw, defaults.pitch);
    } else {
      loadOrThrow(world, file);
      showcaseLevel(world, defaults.yaw, defaults.pitch);
    }
    world.window().title = detail::toUtf8(detail::fromUtf8(file).stem()) + " - tercet view";
    addWindowKeys(world);
  });
}

}  // namespace tercet::tool
