// Tercet, written as a game would write it: one WorldObject for each object, one call for each move, and no hint of
// what will move. It runs in lockstep, so every tick is drawn, in a window.
//
// TERCET_BENCH_EFFECT names an effect file, such as bench/diffuse.fx, that takes the place of the built-in material.
#include <tercet/tercet.h>

#include <cstdlib>

#include "queries.h"

namespace {

tercet::Quat quat(bench::Quat q) { return {q.w, q.x, q.y, q.z}; }
tercet::Color color(bench::Vec3 v) { return {v.x, v.y, v.z}; }

// The harness constructs its engine from the scene alone.
tercet::Lockstep* runningGame = nullptr;

class Tercet {
 public:
  Tercet(const bench::Scene& scene, const bench::Options&) : scene_(scene), game_(*runningGame), world_(game_.world()) {
    world_.graphics().gamma = false;
    world_.graphics().antialiasing = tercet::Antialiasing::Off;
    world_.atmosphere().toneMapping = tercet::ToneMapping::None;
    world_.setBackground(color(bench::kBackground));
    world_.setSun(-vec(bench::kToLight), {bench::kDiffuse, bench::kDiffuse, bench::kDiffuse});
    world_.setAmbient({bench::kAmbient, bench::kAmbient, bench::kAmbient});
    world_.camera()->setPerspective(tercet::radians(bench::kFovYDegrees), bench::kNear, scene.farPlane);
  }

  void build() {
    for (int m = 0; m < bench::kMeshes; ++m) meshes_.push_back(makeMesh(bench::makeMesh(m)));
    const tercet::EffectPtr effect = chosenEffect();
    for (int m = 0; m < bench::kMaterials; ++m) {
      materials_.push_back(
          world_.materials().create({.color = color(bench::colour(m)), .specular = 0, .effect = effect}));
    }
    objects_.resize(scene_.objects.size());
    for (int i = 0; i < scene_.count; ++i) create(i);
  }

  void create(int i) {
    const bench::Object& source = scene_.objects[static_cast<std::size_t>(i)];
    object(i) = world_.spawn<tercet::WorldObject>();
    object(i)->setMesh(meshes_[source.mesh]);
    object(i)->setMaterial(materials_[source.material]);
    if (source.parent >= 0) object(source.parent)->attach(object(i));
    move(i, scene_.pose(i, 0));
  }

  void destroy(int i) { object(i)->destroy(); }
  void move(int i, const bench::Pose& pose) { object(i)->setPose(vec(pose.p), quat(pose.q)); }

  void render(const bench::Pose& camera) {
    world_.camera()->setPose(vec(camera.p), quat(camera.q));
    game_.step();
  }

  long inspect(const std::string& screenshot) {
    if (!screenshot.empty()) {
      const tercet::Image picture = game_.capture();
      if (picture.width != bench::kWidth || picture.height != bench::kHeight)
        throw std::runtime_error("the window has been resized");
      std::vector<std::uint8_t> rgb;
      for (const tercet::Pixel& pixel : picture.pixels) rgb.insert(rgb.end(), {pixel.r, pixel.g, pixel.b});
      bench::writePpm(screenshot, rgb.data(), false);
    }
    return static_cast<long>(game_.finishFrame().triangles) / bench::kTrianglesPerMesh;
  }

 private:
  tercet::Ref<tercet::WorldObject>& object(int i) { return objects_[static_cast<std::size_t>(i)]; }

  tercet::EffectPtr chosenEffect() {
    const char* file = std::getenv("TERCET_BENCH_EFFECT");
    if (!file || !*file) return nullptr;
    const tercet::Result<tercet::EffectPtr> effect = world_.effects().tryLoad(std::filesystem::absolute(file).string());
    if (!effect) throw std::runtime_error(effect.error().message());
    return effect.value();
  }

  tercet::MeshPtr makeMesh(const bench::Mesh& source) {
    tercet::MeshData data{.indices = {source.indices.begin(), source.indices.end()}};
    for (const bench::Vec3 position : source.positions) data.positions.push_back(vec(position));
    for (const bench::Vec3 normal : source.normals) data.normals.push_back(vec(normal));
    return world_.meshes().create(std::move(data));
  }

  const bench::Scene& scene_;
  tercet::Lockstep& game_;
  tercet::World& world_;
  std::vector<tercet::MeshPtr> meshes_;
  std::vector<tercet::MaterialPtr> materials_;
  std::vector<tercet::Ref<tercet::WorldObject>> objects_;
};

}  // namespace

int main(int argc, char** argv) {
  return bench::program(argc, argv, {"default"}, [&](const bench::Options& options) {
    if (options.workload == "broadphase" || options.workload == "rays") {
      tercet::App app(1, argv, {.backend = tercet::Backend::Null});
      std::exit(app.runLockstep([&](tercet::Lockstep& game) { runQueries(game, options); }));
    }
    tercet::App app(1, argv, {.width = bench::kWidth, .height = bench::kHeight, .vsync = false});
    std::exit(app.runLockstep([&](tercet::Lockstep& game) {
      runningGame = &game;
      bench::runScene<Tercet>("tercet", options);
    }));
  });
}
