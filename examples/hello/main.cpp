#include <tercet/tercet.h>
using namespace tercet;

int main(int argc, char** argv) {
  return App(argc, argv).run([](World& world) {
    auto box = world.spawn("box");
    box->setMesh(world.meshes().box());
    box->setColor(Color::srgb(0xff8833));
    box->setAngularVelocity({0.4f, 1, 0});

    auto moon = world.spawn("moon");
    moon->setMesh(world.meshes().sphere(0.2f));
    box->attach(moon, {1.5f, 0, 0});  // it orbits as the box turns

    world.spawn<OrbitRig>();  // drag to look around
    world.everyTick([&world](float) {
      if (world.input().pressed(Key::Escape)) world.quit();
    });
  });
}
