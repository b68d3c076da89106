// Two neon tubes over a floor. tube_light.h has all that the new kind of light needs.
#include <tercet/tercet.h>

#include "tube_light.h"
using namespace tercet;

namespace {

void addTube(World& world, Vec3 position, Color color, float spin) {
  constexpr float kLength = 5;
  const Ref<WorldObject> glass = world.spawn("glass");
  glass->setMesh(world.meshes().box({0.06f, 0.06f, kLength}));
  glass->setEffect(world.effects().unlit());
  glass->setColor(color);
  glass->setPosition(position);
  glass->setAngularVelocity({0, spin, 0});

  const Ref<TubeLight> tube = world.spawn<TubeLight>();
  tube->setLength(kLength);
  tube->setColor(color);
  tube->setIntensity(0.25f);
  glass->attach(tube);
}

}  // namespace

int main(int argc, char** argv) {
  return App(argc, argv).run([](World& world) {
    world.setSun(-kUp, {0, 0, 0});
    world.setAmbient({0.01f, 0.01f, 0.01f});
    world.spawn("floor")->setMesh(world.meshes().plane({40, 40}));
    addTube(world, {-3, 0.5f, 0}, {1, 0.05f, 0.2f}, 0.5f);
    addTube(world, {3, 0.5f, 0}, {0.05f, 0.5f, 1}, -0.3f);

    const Ref<OrbitRig> rig = world.spawn<OrbitRig>();
    rig->distance = 10;
    rig->pitch = -1;
    world.everyTick([&world](float) {
      if (world.input().pressed(Key::Escape)) world.quit();
    });
  });
}
