// A million objects, one in a hundred of them spinning. The window's title shows what a tick and a frame cost.
//   W A S D Q E, right button   fly and look
//   1 2 3                       cluster partition, octree, quadtree
//   4 5 6                       effect first, material first, front to back
#include <tercet/tercet.h>

#include <cmath>
#include <string>

using namespace tercet;

namespace {

constexpr float kSpacing = 3;  // metres

void fill(World& world, int count) {
  const MeshPtr meshes[] = {world.meshes().box(), world.meshes().cylinder(0.6f, 1, 6), world.meshes().sphere(0.7f, 5)};
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  Random& random = world.random();
  for (int i = 0; i < count; ++i) {
    const Vec2 ground = Vec2(i % side - side / 2, i / side - side / 2) * kSpacing;
    const float height = std::sin(ground.x / 31) * std::cos(ground.y / 43);
    const Ref<WorldObject> object = world.spawn();
    object->setMesh(meshes[random.below(3)]);
    object->setColor(mix(Color::srgb(0x1c7ed6), Color::srgb(0xffc078), std::round(4 + 4 * height) / 8));
    object->setPose({ground.x, 9 * height, ground.y}, axisAngle(kUp, random.between(0, kPi)));
    if (i % 100 == 0) object->setAngularVelocity(random.between(Vec3(-3), Vec3(3)));
  }
}

void readKeys(World& world) {
  const Input& input = world.input();
  if (input.pressed(Key::Digit1)) world.setPartition(makeClusterPartition);
  if (input.pressed(Key::Digit2)) world.setPartition(makeOctree);
  if (input.pressed(Key::Digit3)) world.setPartition(makeQuadtree);
  if (input.pressed(Key::Digit4)) world.graphics().clusterOrder = ClusterOrder::EffectFirst;
  if (input.pressed(Key::Digit5)) world.graphics().clusterOrder = ClusterOrder::MaterialFirst;
  if (input.pressed(Key::Digit6)) world.graphics().clusterOrder = ClusterOrder::FrontToBack;
  if (input.pressed(Key::Escape)) world.quit();
}

std::string counters(const World& world) {
  using std::to_string;
  const FrameStats& frame = world.frameStats();
  return to_string(world.objectCount()) + " objects, " + to_string(world.tickStats().objectRecords) +
         " records a tick, " + to_string(frame.visibleObjects) + " visible, " + to_string(frame.draws) + " draws, " +
         to_string(frame.stateChanges) + " state changes, " + to_string(frame.bytesSent / 1024) + " KiB sent";
}

}  // namespace

int main(int argc, char** argv) {
  int count = 1'000'000;
  App app(argc, argv, {.title = "A million objects"});
  app.option("--objects", count, "How many objects", 1, 50'000'000);
  return app.run([&](World& world) {
    fill(world, count);
    world.camera()->setPerspective(radians(55.0f), 0.5f, 320);
    world.camera()->setPose({0, 45, 0}, yawPitchRoll(0.5f, -0.6f));
    world.spawn<FreeFlyRig>()->speed = 40;
    world.everyTick([&world](float) {
      readKeys(world);
      if (world.tick() % 30 == 0) world.window().title = counters(world);
    });
  });
}
