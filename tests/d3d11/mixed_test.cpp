// What each device is asked to do for a frame of the benchmark's `mixed` workload. docs/direct3d.md has the figures.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <tercet/tercet.h>

#include <cstdlib>

#include <workloads.h>
#include "d3d11/agreement.h"
#include "d3d11/driver_spy.h"

namespace tercet::test {
namespace {

class MixedWorkload {
 public:
  MixedWorkload(Backend backend, int objects)
      : engine(Engine::create({.width = bench::kWidth, .height = bench::kHeight, .backend = backend, .headless = true})
                   .value()),
        scene_("mixed", objects) {
    world_.graphics().antialiasing = Antialiasing::Off;
    world_.camera()->setPerspective(radians(bench::kFovYDegrees), bench::kNear, scene_.farPlane);
    for (int m = 0; m < bench::kMeshes; ++m) meshes_.push_back(makeMesh(bench::makeMesh(m)));
    for (int m = 0; m < bench::kMaterials; ++m)
      materials_.push_back(
          world_.materials().create({.color = Color{bench::colour(m).x, bench::colour(m).y, bench::colour(m).z}}));
    objects_.resize(scene_.objects.size());
    for (int i = 0; i < objects; ++i) create(i);
  }

  FrameStats frame(int number) {
    scene_.step(number, *this);
    place(*world_.camera(), scene_.camera(number));
    engine.tick();
    return engine.draw();
  }

  // The scene calls these.
  void create(int i) {
    objects_[i] = world_.spawn();
    objects_[i]->setRenderer({meshes_[scene_.objects[i].mesh], nullptr, materials_[scene_.objects[i].material]});
    move(i, scene_.pose(i, 0));
  }
  void destroy(int i) { objects_[i]->destroy(); }
  void move(int i, const bench::Pose& pose) { place(*objects_[i], pose); }

  Engine engine;

 private:
  static void place(Spatial& object, const bench::Pose& pose) {
    object.setPose({pose.p.x, pose.p.y, pose.p.z}, Quat(pose.q.w, pose.q.x, pose.q.y, pose.q.z));
  }

  MeshPtr makeMesh(const bench::Mesh& source) {
    MeshData data{.indices = {source.indices.begin(), source.indices.end()}};
    for (const bench::Vec3 position : source.positions) data.positions.emplace_back(position.x, position.y, position.z);
    for (const bench::Vec3 normal : source.normals) data.normals.emplace_back(normal.x, normal.y, normal.z);
    return world_.meshes().create(std::move(data));
  }

  bench::Scene scene_;
  World& world_ = engine.world();
  std::vector<MeshPtr> meshes_;
  std::vector<MaterialPtr> materials_;
  std::vector<Ref<WorldObject>> objects_;
};

struct MixedFrame {
  FrameStats stats;
  DriverSpy driver;
  Image picture;
};

MixedFrame fifthMixedFrame(Backend backend, int objects) {
  MixedWorkload workload(backend, objects);
  for (int number = 1; number < 5; ++number) workload.frame(number);
  driverSpy() = {};
  const FrameStats stats = workload.frame(5);
  return {stats, driverSpy(), workload.engine.capture()};
}

TEST(Mixed, BothDevicesGetTheSameDrawsAndBytes) {
  const char* asked = std::getenv("TERCET_OBJECTS");
  const int objects = asked ? std::stoi(asked) : 10'000;
  const MixedFrame gl = fifthMixedFrame(Backend::OpenGl, objects), d3d = fifthMixedFrame(Backend::Direct3D11, objects);
  fmt::print(
      "{} objects, {} visible. OpenGL: {} draws, {} bytes. Direct3D: {} draws, {} bytes; at the driver, {} and {}\n",
      objects, gl.stats.visibleObjects, gl.stats.draws, gl.stats.bytesSent, d3d.stats.draws, d3d.stats.bytesSent,
      d3d.driver.drawCalls, d3d.driver.bufferBytes);

  EXPECT_GT(d3d.stats.visibleObjects, objects / 20);
  EXPECT_LE(d3d.stats.draws, bench::kMeshes * bench::kMaterials);
  EXPECT_EQ(d3d.stats.draws, gl.stats.draws);
  EXPECT_EQ(d3d.stats.bytesSent, gl.stats.bytesSent);
  EXPECT_EQ(d3d.driver.drawCalls, d3d.stats.draws);
  EXPECT_LE(d3d.driver.bufferBytes, d3d.stats.bytesSent + 1024);  // constants are sent whole
  EXPECT_GE(agreement(gl.picture, d3d.picture), 0.99);
}

}  // namespace
}  // namespace tercet::test
