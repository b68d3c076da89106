// The processor's cost of 1,000 visible characters of 30 bones, each at its own time of its clip.
// With GALLIUM_NOOP=1, Mesa discards the draws, so that a software driver's own work is left out.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "animation/figure.h"

using namespace tercet;

namespace {

constexpr int kColumns = 40, kRows = 25, kWarmFrames = 30, kTimedFrames = 300;
constexpr std::size_t kCharacters = std::size_t{kColumns} * kRows;

template <class Work>
double milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

using Prepare = void (*)(World& world, WorldObject& character);

// False if the frame did not pose as many as `posed`.
bool measure(Engine engine, const char* name, std::size_t posed, Prepare prepare) {
  World& world = engine.world();
  const ModelPtr model = world.meshes().createModel(example::FigureMaker(false).contents());
  world.camera()->teleport({0, 30, 45});
  world.camera()->lookAt({0, 0, 0});
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const Ref<WorldObject> character = world.spawnModel(model);
      character->setPosition(1.5f * Vec3(column - kColumns / 2, 0, row - kRows / 2));
      character->animator().play(column % 2 == 0 ? "Walk" : "Run",
                                 {.speed = world.random().between(0.8f, 1.2f), .from = world.random().unit()});
      prepare(world, *character);
    }
  }

  std::vector<double> ticks(kTimedFrames), frames(kTimedFrames);
  FrameStats stats;
  for (int frame = -kWarmFrames; frame < kTimedFrames; ++frame) {
    const auto index = static_cast<std::size_t>(std::max(frame, 0));
    ticks[index] = milliseconds([&] { engine.tick(); });
    frames[index] = milliseconds([&] { stats = engine.draw(0.5f); });
  }
  std::printf("%-26s %6zu %6zu %10zu %8zu %8.3f %9.3f\n", name, stats.posedObjects, stats.draws, stats.triangles,
              world.tickStats().objectRecords, median(ticks), median(frames));
  return stats.posedObjects == posed;
}

struct Workload {
  const char* name;
  std::size_t posed;
  Prepare prepare;
};

const Workload kWorkloads[] = {
    {"looping", kCharacters, [](World&, WorldObject&) {}},
    {"looping and moving", kCharacters,
     [](World&, WorldObject& one) {
       one.setVelocity({0, 0, -0.5f});
     }},
    {"all in a cross-fade", kCharacters, [](World&, WorldObject& one) { one.animator().play("Wave", {.fade = 60}); }},
    {"each with a thing in hand", kCharacters,
     [](World& world, WorldObject& one) {
       const Ref<WorldObject> thing = world.spawn();
       thing->setMesh(world.meshes().box(Vec3(0.2f)));
       one.animator().bone("right hand")->attach(thing);
     }},
    {"out of sight", 0, [](World&, WorldObject& one) {
       one.move({0, 0, 200});
     }}};

}  // namespace

int main(int argc, char** argv) {
  const bool null = argc == 2 && std::string_view(argv[1]) == "--null";
  if (argc > 1 && !null) {
    std::fputs("usage: bench_animation [--null]\n  --null  use no graphics driver\n", stderr);
    return 2;
  }
  bool right = true;
  for (const Workload& workload : kWorkloads) {
    Result<Engine> engine =
        Engine::create({.backend = null ? Backend::Null : Backend::OpenGl, .headless = true, .threads = 1});
    if (!engine) {
      std::fprintf(stderr, "error: %s\n", engine.error().message().c_str());
      return 1;
    }
    if (&workload == kWorkloads) {
      std::printf("%s, one thread, medians of %d frames\n", engine.value().deviceName().c_str(), kTimedFrames);
      std::puts("workload                    posed  draws  triangles  records  tick ms  frame ms");
    }
    right &= measure(std::move(engine).value(), workload.name, workload.posed, workload.prepare);
  }
  if (!right) std::fputs("error: a workload did not pose the characters that it should have\n", stderr);
  return right ? 0 : 1;
}
