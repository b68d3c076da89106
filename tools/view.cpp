#include "commands.h"
#include "showcase.h"

namespace tercet::tool {

int view(int argc, const char* const* argv) {
  std::string file;
  App app(argc, argv, {.title = "tercet view"});
  app.option("FILE", file, "A .gltf or .glb file");
  if (const std::optional<int> status = app.readFlags()) return *status;
  if (file.empty()) {
    report({.cause = "tercet view needs a FILE"});
    return 2;
  }
  const Result<ModelPtr> model = readModel(file);
  if (!model) return report(model.error());

  return app.run([&](World& world) {
    const RenderOptions defaults;
    showcase(world, model.value(), defaults.yaw, defaults.pitch);
    world.window().title = model.value()->name() + " - tercet view";
    world.everyTick([&world](float) {
      if (world.input().pressed(Key::Escape)) world.quit();
      if (world.input().pressed(Key::F11)) world.window().fullScreen = !world.window().fullScreen;
    });
  });
}

}  // namespace tercet::tool
