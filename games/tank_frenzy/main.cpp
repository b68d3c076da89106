#include <tercet/tercet.h>

#include <cstdio>
#include <utility>

#include "drivers.h"
#include "field.h"
#include "tank.h"

using namespace tercet;

namespace {

constexpr const char* kControls =
    "W A S D drive, the arrow keys aim, Space fires. Click to aim with the mouse instead.\n"
    "F11 fills the screen. Escape frees the mouse, and then quits.";

void setTheScene(World& world) {
  world.setSun({0.55f, -0.7f, -0.45f}, {1.0f, 0.92f, 0.76f});
  world.setSunShadows(true, 45);
  world.setAmbient({0.36f, 0.41f, 0.5f});
  world.atmosphere().sky = {.kind = SkyKind::Procedural, .lights = false};
  world.atmosphere().fog = {.density = 0.012f, .start = 70, .falloff = 0.02f};
  world.camera()->setPerspective(radians(55.0f), 0.5f, 260);
}

void readWindowKeys(World& world) {
  const Input& input = world.input();
  WindowSettings& window = world.window();
  if (input.released(Key::MouseLeft)) window.captureMouse = true;
  if (input.pressed(Key::F11)) window.fullScreen = !window.fullScreen;
  if (input.pressed(Key::Escape) && !std::exchange(window.captureMouse, false)) world.quit();
}

}  // namespace

int main(int argc, char** argv) {
  bool autoplay = false;
  int props = 100'000;
  App app(argc, argv, {.title = "Tank Frenzy", .assetRoot = "assets/tank_frenzy"});
  app.option("--autoplay", autoplay, "Let the computer drive");
  app.option("--props", props, "How many props to scatter", 0, 10'000'000);

  return app.run([&](World& world) {
    if (!autoplay && !world.replaying()) std::puts(kControls);
    setTheScene(world);
    const float reach = frenzy::plantField(world, props);
    const auto tank = world.spawn<frenzy::Tank>(
        "player", autoplay ? frenzy::Driver(frenzy::computerControls) : frenzy::Player(), reach);

    const auto rig = world.spawn<ThirdPersonRig>("rig", tank->turret());
    rig->offset = {0, 3.6f, 8.5f};
    rig->aim = {0, 1, -6};
    world.everyTick([&world](float) { readWindowKeys(world); });
  });
}
