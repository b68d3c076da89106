// Effect files on materials and over the screen: toon, normal mapping, reflection, waves and a glow.
// Drag to look around, and press G for the glow. With --assets examples, a file here is shown again as you save it.
#include <tercet/tercet.h>

#include "props.h"
using namespace tercet;

namespace {

Ref<WorldObject> add(World& world, const MeshPtr& mesh, const Material& material, Vec3 position = Vec3(0)) {
  auto object = world.spawn();
  object->setMesh(mesh);
  object->setMaterial(world.materials().create(material));
  object->setPosition(position);
  return object;
}

void addBricks(World& world) {
  const EffectPtr effect = world.effects().load("effects/normal_map.fx");
  const ImagePtr normals = world.materials().createImage(props::brickNormals());
  const auto bricks = [&](Vec3 color, Vec2 repeats) {
    return Material{.colorMap = {world.materials().createImage(props::brickColors(color))},
                    .normalMap = {normals},
                    .effect = effect,
                    .parameters = {{"Repeats", repeats}}};
  };
  const Material stone = bricks({0.78f, 0.74f, 0.68f}, {4, 1});
  for (const float x : {-2.5f, 0.0f, 2.5f}) add(world, world.meshes().cylinder(0.7f, 1.1f), stone, {x, 0.1f, 0});
  add(world, world.meshes().sphere(0.85f, 48), bricks({0.8f, 0.33f, 0.22f}, {5, 3}), {0, 1.7f, 0})
      ->setAngularVelocity({0, 0.3f, 0});
}

void addKnots(World& world, const ImagePtr& sky) {
  const MeshPtr knot = world.meshes().create(props::knot());
  const Material toon{.effect = world.effects().load("effects/toon.fx"),
                      .parameters = {{"Paint", Color::srgb(0xffc233)}}};
  const Material chrome{.effect = world.effects().load("effects/reflection.fx"), .parameters = {{"Surroundings", sky}}};
  add(world, knot, toon, {-2.5f, 1.7f, 0})->setAngularVelocity({0, 0.5f, 0});
  add(world, knot, chrome, {2.5f, 1.7f, 0})->setAngularVelocity({0, -0.5f, 0});
}

void addSeaAndSky(World& world, const ImagePtr& sky) {
  const ParameterValues mirrored{{"Surroundings", sky}};
  add(world, world.meshes().create(props::sea()),
      {.effect = world.effects().load("effects/wave.fx"), .parameters = mirrored});
  add(world, world.meshes().sphere(400),
      {.effect = world.effects().load("effects/reflection.fx", {.technique = "Sky"}), .parameters = mirrored});
}

}  // namespace

int main(int argc, char** argv) {
  return App(argc, argv, {.title = "Effects"}).run([](World& world) {
    const ImagePtr sky = world.materials().createImage(props::skyCube());
    world.setSun(-props::kToSun, {1, 1, 1});
    addBricks(world);
    addKnots(world, sky);
    addSeaAndSky(world, sky);

    world.camera()->setPerspective(radians(36.0f));
    auto rig = world.spawn<OrbitRig>();
    rig->center = {0, 1.3f, 0};
    rig->distance = 7.5f;
    rig->pitch = -0.1f;

    const std::vector<ScreenEffect> glow{{world.effects().load("effects/glow.fx")}}, none;
    world.camera()->setScreenEffects(glow);
    world.everyTick([&world, glow, none](float) {
      if (world.input().pressed(Key::G))
        world.camera()->setScreenEffects(world.camera()->screenEffects().empty() ? glow : none);
      if (world.input().pressed(Key::Escape)) world.quit();
    });
  });
}
