// The processor's cost of a tick and of a frame with 1,000 visible lights over 60 x 60 metres. The null device leaves
// out the driver and the pixels.
#include <tercet/tercet.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

using namespace tercet;

namespace {

constexpr std::size_t kLights = 1000;
constexpr std::size_t kFrames = 500;

template <class Work>
double millisecondsOf(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double medianOf(std::vector<double>& values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

template <class Kind>
void addLights(World& world, float range) {
  for (std::size_t i = 0; i < kLights; ++i) {
    const Ref<Kind> light = world.spawn<Kind>();
    light->setRange(range);
    light->setPose(world.random().between(Vec3(-30, 0.5f, -30), Vec3(30, 2, 30)), lookRotation(-kUp));
  }
}

// Each moves, and changes its intensity, in every tick.
void stirLights(World& world) {
  world.everyTick([&world, lights = world.findAll<Light>()](float) {
    const float wave = std::sin(static_cast<float>(world.time()));
    for (const Ref<Light>& light : lights) {
      light->move({0.01f * wave, 0, 0});
      light->setIntensity(2 + wave);
    }
  });
}

// False if some light was out of view.
template <class Kind>
bool measure(const char* name, float range, bool changing) {
  Engine engine = Engine::create({.backend = Backend::Null, .threads = 1}).value();
  World& world = engine.world();
  world.spawn()->setMesh(world.meshes().plane({60, 60}));
  world.camera()->setPosition({0, 42, 34});
  world.camera()->lookAt({0, 0, 6});
  addLights<Kind>(world, range);
  if (changing) stirLights(world);

  std::vector<double> ticks(kFrames), frames(kFrames);
  FrameStats stats;
  for (std::size_t i = 0; i < kFrames; ++i) {
    ticks[i] = millisecondsOf([&] { engine.tick(); });
    frames[i] = millisecondsOf([&] { stats = engine.draw(0.5f); });
  }
  std::printf("%-28s tick %.3f ms, frame %.3f ms, %zu lights, %zu kB sent\n", name, medianOf(ticks), medianOf(frames),
              stats.visibleLights, stats.bytesSent / 1000);
  return stats.visibleLights == kLights;
}

}  // namespace

int main() {
  bool right = measure<PointLight>("points of 2 m, idle", 2, false);
  right &= measure<PointLight>("points of 2 m, all changing", 2, true);
  right &= measure<PointLight>("points of 5 m, idle", 5, false);
  right &= measure<SpotLight>("spots of 5 m, idle", 5, false);
  return right ? 0 : 1;
}
