#include "commands.h"
#include "core/files.h"
#include "input_files.h"
#include "showcase.h"

namespace tercet::tool {
namespace {

constexpr float kLongestFall = 50;  // metres below the lowest thing in the level

Transform startOf(World& world, const Aabb& bounds, const std::string& file) {
  if (const std::vector<Ref<PlayerStart>> starts = world.findAll<PlayerStart>(); !starts.empty()) {
    const Vec3 ahead = starts[0]->forward();
    return {starts[0]->worldPosition(), lookRotation({ahead.x, 0, ahead.z})};
  }
  warn(Error{file, "has no player_start, so the player is dropped onto the middle of it"}.message());
  return {bounds.empty() ? Vec3(0) : Vec3(bounds.center().x, bounds.max.y + 0.5f, bounds.center().z)};
}

// A level that was saved in play has its player already.
void addPlayer(World& world, const std::string& file) {
  const Aabb bounds = world.root()->worldBounds();
  const std::vector<Ref<Player>> saved = world.findAll<Player>();
  const Transform start = saved.empty() ? startOf(world, bounds, file) : saved[0]->transform();
  const Ref<Player> player = saved.empty() ? world.spawn<Player>("player") : saved[0];
  player->teleport(start.position, start.rotation);

  const float lowest = std::min(bounds.min.y, start.position.y) - kLongestFall;
  const auto rescue = [=](float) {
    if (player->worldPosition().y >= lowest) return;
    player->teleport(start.position, start.rotation);
    player->setVelocity(Vec3(0));
  };
  world.everyTick(rescue, {.owner = player});
}

}  // namespace

int run(int argc, const char* const* argv) {
  std::string file;
  App app(argc, argv, {.title = "tercet run"});
  app.option("LEVEL", file, "A .json, .gltf, .glb or .tmesh level");
  if (const std::optional<int> status = app.readFlags()) return *status;
  if (file.empty()) {
    report({.cause = "tercet run needs a LEVEL"});
    return 2;
  }
  if (Result<Engine> trial = trialEngine(app.settings()); !trial || !passesCheck(trial.value().world(), file)) {
    return trial ? 1 : report(trial.error());
  }

  return app.run([&](World& world) {
    const Ref<Camera> first = world.camera();
    loadOrThrow(world, file);
    const Ref<Camera> chosen = world.camera();
    addPlayer(world, file);
    if (chosen != first) world.setCamera(chosen);
    world.window().title = detail::toUtf8(detail::fromUtf8(file).stem()) + " - tercet run";
    world.window().captureMouse = true;
    addWindowKeys(world);
  });
}

}  // namespace tercet::tool
