// A courtyard at night with every built-in kind of light. Drag to look around; Space switches the searchlight.
#include <tercet/tercet.h>
using namespace tercet;

namespace {

void place(World& world, const MeshPtr& mesh, Vec3 position) {
  const Ref<WorldObject> object = world.spawn();
  object->setMesh(mesh);
  object->setColor({0.7f, 0.7f, 0.7f});
  object->setPosition(position);
}

void buildCourtyard(World& world) {
  place(world, world.meshes().plane({60, 60}), {0, 0, 0});
  place(world, world.meshes().sphere(0.8f), {0, 0.8f, 1});
  place(world, world.meshes().box({1, 1.5f, 1}), {4, 0.75f, 2});
  for (const float x : {-6.0f, -2.0f, 2.0f, 6.0f}) place(world, world.meshes().cylinder(0.35f, 4), {x, 2, -3});
  place(world, world.meshes().box({13, 0.4f, 1}), {0, 4.2f, -3});
}

// These take the place of the default sun and ambient light.
void addNightSky(World& world) {
  world.setBackground(Color::srgb(0x05070f));
  world.spawn<AmbientLight>("dusk")->setColor({0.01f, 0.012f, 0.025f});

  const Ref<DirectionalLight> moon = world.spawn<DirectionalLight>("moon");
  moon->setColor({0.5f, 0.6f, 1});
  moon->setIntensity(0.15f);
  moon->lookAt({-1, -1.2f, 1});
  moon->setShadows(true);
}

// A ring of coloured points, which moves with its parent.
void addFireflies(World& world) {
  const Ref<WorldObject> ring = world.spawn("fireflies");
  ring->setAngularVelocity({0, 0.2f, 0});
  constexpr int kCount = 36;
  for (int i = 0; i < kCount; ++i) {
    const Ref<PointLight> firefly = world.spawn<PointLight>();
    firefly->setColor(i % 2 == 0 ? Color{0.1f, 1, 0.2f} : Color{0.1f, 0.4f, 1});
    firefly->setIntensity(0.1f);
    firefly->setRange(2);
    ring->attach(firefly, yawPitchRoll(2 * kPi * static_cast<float>(i) / kCount) * Vec3(9, 0.4f, 0));
  }
}

void addLantern(World& world) {
  const Ref<VolumetricLight> lantern = world.spawn<VolumetricLight>("lantern");
  lantern->setPosition({-4, 3.6f, -3});
  lantern->lookAt({-4, 0, -3});
  lantern->setColor({1, 0.35f, 0.08f});
  lantern->setIntensity(4);
  lantern->setShaftLength(3.6f);
}

void addSearchlight(World& world) {
  const Ref<SpotLight> searchlight = world.spawn<SpotLight>("searchlight");
  searchlight->setPosition({8, 5, 5});
  searchlight->setIntensity(60);
  searchlight->setRange(30);
  searchlight->setInnerAngle(radians(15.0f));
  searchlight->setOuterAngle(radians(22.0f));
  searchlight->setShadows(true);
  world.everyTick([&world, searchlight](float) {
    searchlight->lookAt({2.5f + 2 * std::sin(static_cast<float>(world.time())), 0, 1});
    if (world.input().pressed(Key::Space)) searchlight->toggle();
  });
}

}  // namespace

int main(int argc, char** argv) {
  return App(argc, argv).run([](World& world) {
    buildCourtyard(world);
    addNightSky(world);
    addFireflies(world);
    addLantern(world);
    addSearchlight(world);

    const Ref<OrbitRig> rig = world.spawn<OrbitRig>();
    rig->distance = 15;
    rig->pitch = -0.45f;
    world.everyTick([&world](float) {
      if (world.input().pressed(Key::Escape)) world.quit();
    });
  });
}
