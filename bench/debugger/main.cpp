// What the open debugger adds to the processor time of a frame of the `mixed` workload. It may add a fifth and 2 ms.
//   GALLIUM_NOOP=1 bench_debugger --objects 1000000 [--frames 100] [--variant gl|null] [--screenshot PREFIX]
// The time is that of all threads, as in harness.h. Without GALLIUM_NOOP, a software driver's pixels count too.
#include <tercet/tercet.h>

#include "app/launch.h"
#include "debugged_game.h"
#include "harness.h"

using namespace tercet;

namespace {

Vec3 vec(bench::Vec3 v) { return {v.x, v.y, v.z}; }
Quat quat(bench::Quat q) { return {q.w, q.x, q.y, q.z}; }
Color color(bench::Vec3 v) { return {v.x, v.y, v.z}; }

// The workload, as bench_tercet plays it.
class Workload {
 public:
  Workload(Lockstep& game, const bench::Options& options)
      : game_(game), world_(game.world()), options_(options), scene_("mixed", options.objects) {
    setStage();
    for (int m = 0; m < bench::kMeshes; ++m) meshes_.push_back(makeMesh(bench::makeMesh(m)));
    for (int m = 0; m < bench::kMaterials; ++m)
      materials_.push_back(world_.materials().create({.color = color(bench::colour(m)), .specular = 0}));
    objects_.resize(scene_.objects.size());
    for (int i = 0; i < scene_.count; ++i) create(i);
  }

  // Milliseconds for each frame. Every call plays the same frames.
  double measure() {
    const auto frame = [&](int number) {
      scene_.step(number, *this);
      world_.camera()->setPose(vec(scene_.camera(number).p), quat(scene_.camera(number).q));
      game_.step();
    };
    return bench::measure(
               options_, [] {}, frame)
        .cpu;
  }

  Ref<WorldObject>& object(int i) { return objects_[static_cast<std::size_t>(i)]; }

  // The scene calls these.
  void create(int i) {
    const bench::Object& source = scene_.objects[static_cast<std::size_t>(i)];
    object(i) = world_.spawn();
    object(i)->setRenderer({.mesh = meshes_[source.mesh], .material = materials_[source.material]});
    move(i, scene_.pose(i, 0));
  }
  void destroy(int i) { object(i)->destroy(); }
  void move(int i, const bench::Pose& pose) { object(i)->setPose(vec(pose.p), quat(pose.q)); }

 private:
  void setStage() {
    world_.graphics().gamma = false;
    world_.graphics().antialiasing = Antialiasing::Off;
    world_.atmosphere().toneMapping = ToneMapping::None;
    world_.setBackground(color(bench::kBackground));
    world_.setSun(-vec(bench::kToLight), {bench::kDiffuse, bench::kDiffuse, bench::kDiffuse});
    world_.setAmbient({bench::kAmbient, bench::kAmbient, bench::kAmbient});
    world_.camera()->setPerspective(radians(bench::kFovYDegrees), bench::kNear, scene_.farPlane);
  }

  MeshPtr makeMesh(const bench::Mesh& source) {
    MeshData data{.indices = {source.indices.begin(), source.indices.end()}};
    for (const bench::Vec3 position : source.positions) data.positions.push_back(vec(position));
    for (const bench::Vec3 normal : source.normals) data.normals.push_back(vec(normal));
    return world_.meshes().create(std::move(data));
  }

  Lockstep& game_;
  World& world_;
  const bench::Options& options_;
  bench::Scene scene_;
  std::vector<MeshPtr> meshes_;
  std::vector<MaterialPtr> materials_;
  std::vector<Ref<WorldObject>> objects_;
};

struct Case {
  const char* name;
  std::vector<std::string> clicks;  // each case goes on from the one before
};

std::vector<Case> cases() {
  return {{"default", {}},
          {"wiring", {"tab Wiring"}},
          {"timing", {"tab Inspector", "tab Timing"}},
          {"batches", {"tab Batches"}},
          {"memory", {"tab Memory"}},
          {"culling", {"tab Culling"}},
          {"all-lines", {"Bounds", "Cells", "Colliders"}},
          {"frozen", {"A frozen frustum"}}};
}

// Returns whether every case was within the budget.
bool run(Lockstep& game, detail::DebuggedGame& debugger, const bench::Options& options) {
  Workload workload(game, options);
  workload.measure();  // the first run also fills the caches
  const double closed = workload.measure(), allowed = closed / 5 + 2;
  std::printf("%d objects, %zu in view\n", options.objects, game.finishFrame().visibleObjects);
  std::printf("%-12s %8.3f ms; open may add %.3f ms\n", "closed", closed, allowed);

  debugger.setOpen(true);
  debugger.select(workload.object(options.objects / 20 * 10));  // one that moves, half way down the tree
  double worst = 0;
  for (const Case& open : cases()) {
    for (const std::string& name : open.clicks) debugger.click(name);
    const double added = workload.measure() - closed;
    worst = std::max(worst, added);
    std::printf("%-12s %8.3f ms, %+.3f ms%s\n", open.name, closed + added, added, added > allowed ? "  OVER" : "");
    if (options.screenshot.empty()) continue;
    const Result<void> saved = game.capture().savePng(options.screenshot + open.name + ".png");
    if (!saved) throw std::runtime_error(saved.error().message());
  }

  debugger.setOpen(false);
  std::printf("%-12s %8.3f ms\n", "closed again", workload.measure());
  return worst <= allowed;
}

}  // namespace

int main(int argc, char** argv) {
  bool within = false;
  bench::program(argc, argv, {"gl", "null"}, [&](const bench::Options& options) {
    const Backend backend = options.variant == "null" ? Backend::Null : Backend::OpenGl;
    detail::Launch launch(1, argv,
                          {.width = bench::kWidth, .height = bench::kHeight, .backend = backend, .headless = true});
    launch.run(nullptr, [&](Lockstep& game) {
      detail::DebuggedGame debugger(game, launch.flags.run);
      within = run(game, debugger, options);
    });
  });
  return within ? 0 : 1;
}
