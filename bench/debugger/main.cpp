// What the open debugger adds to the processor time of a frame of the `mixed` workload. It may add a fifth and 2 ms.
//   GALLIUM_NOOP=1 bench_debugger --objects 1000000 [--frames 100] [--variant gl|null] [--screenshot PREFIX]
// The time is that of all threads, as in harness.h. Without GALLIUM_NOOP, a software driver's pixels count too.
#include <tercet/tercet.h>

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
  Workload(detail::DebuggedGame& game, const bench::Options& options)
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

  detail::DebuggedGame& game_;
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
          {"timing", {"tab Timing"}},
          {"batches", {"tab Batches"}},
          {"memory", {"tab Memory"}},
          {"culling", {"tab Culling"}},
          {"all-lines", {"Bounds", "Cells", "Colliders"}},
          {"frozen", {"A frozen frustum"}}};
}

std::unique_ptr<detail::Display> displayFor(const bench::Options& options) {
  auto display =
      detail::openDisplay({.backend = options.variant == "null" ? Backend::Null : Backend::OpenGl, .headless = true});
  if (!display) throw std::runtime_error(display.error().message());
  return std::move(display).value();
}

// Returns whether every case was within the budget.
bool run(const bench::Options& options) {
  detail::DebuggedGame game(displayFor(options), {bench::kWidth, bench::kHeight});
  Workload workload(game, options);
  std::printf("%d objects, %s\n", options.objects, game.device().name().c_str());
  workload.measure();  // the first run also fills the caches
  const double closed = workload.measure(), allowed = closed / 5 + 2;
  std::printf("%-12s %8.3f ms; open may add %.3f ms\n", "closed", closed, allowed);

  game.setOpen(true);
  game.step();
  game.select(workload.object(options.objects / 20 * 10));  // one that moves, half way down the tree
  double worst = 0;
  for (const Case& open : cases()) {
    for (const std::string& name : open.clicks) game.click(name);
    const double added = workload.measure() - closed;
    worst = std::max(worst, added);
    std::printf("%-12s %8.3f ms, %+.3f ms%s\n", open.name, closed + added, added, added > allowed ? "  OVER" : "");
    if (options.screenshot.empty()) continue;
    const Result<void> saved = game.device().readFrame().savePng(options.screenshot + open.name + ".png");
    if (!saved) throw std::runtime_error(saved.error().message());
  }

  game.setOpen(false);
  std::printf("%-12s %8.3f ms\n", "closed again", workload.measure());
  return worst <= allowed;
}

}  // namespace

int main(int argc, char** argv) {
  bool within = false;
  const int status =
      bench::program(argc, argv, {"gl", "null"}, [&](const bench::Options& options) { within = run(options); });
  return status == 0 && within ? 0 : 1;
}
