// Counts every call of operator new, which is how all of the engine's memory is got.
#include <gtest/gtest.h>
#include <tercet/tercet.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "probes/probed_engine.h"

namespace {

std::atomic<std::size_t> allocations = 0;

void* counted(std::size_t size, std::align_val_t alignment = std::align_val_t(16)) {
  ++allocations;
  const auto unit = std::max<std::size_t>(static_cast<std::size_t>(alignment), 16);
  if (void* memory = std::aligned_alloc(unit, (size / unit + 1) * unit)) return memory;
  throw std::bad_alloc();
}

}  // namespace

void* operator new(std::size_t size) { return counted(size); }
void* operator new(std::size_t size, std::align_val_t alignment) { return counted(size, alignment); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

namespace tercet {
namespace {

constexpr int kLap = 120;  // ticks after which the scene repeats

class Bobber : public WorldObject {
 public:
  void update(float) override { move({0, world().tick() % kLap < kLap / 2 ? 0.125f : -0.125f, 0}); }
};

constexpr const char* kLampEffect = R"(
  float4 glow : GLOW;
  float level;
  float4 paint() : COLOR { return glow * level; }
  technique T { pass { PixelShader = compile ps_2_0 paint(); } })";

// Objects at rest, moved by code, spinning, in trees and blended; spawns and destructions; lines, labels, particles;
// a turning camera.
void populate(World& world) {
  for (int i = 0; i < 3000; ++i) {
    const Ref<WorldObject> object = i % 5 == 0 ? Ref<WorldObject>(world.spawn<Bobber>()) : world.spawn();
    object->setMesh(world.meshes().box());
    object->setColor({1, 1, 1, i % 7 == 0 ? 0.5f : 1});
    object->setPosition(world.random().between(Vec3(-60), Vec3(60)));
    if (i % 3 == 0) object->setAngularVelocity(kUp * (2 * kPi * 60 / kLap));
    if (i % 10 == 0) object->attach(world.spawnModel(world.meshes().box()->model().shared_from_this()), {2, 0, 0});
  }
  world.effects().defineSemantic("Glow", [&world] { return Vec4(static_cast<float>(world.tick() % 2)); });
  const Ref<WorldObject> lamp = world.spawn();
  lamp->setRenderer({world.meshes().box(), world.effects().create("lamp", kLampEffect).value()});
  lamp->setPosition({0, 0, -5});
  world.everyTick(
      [&world, lamp](float) { EXPECT_TRUE(lamp->setParameter("level", static_cast<float>(world.tick() % 3))); });
  world.everyTick([&world, spark = Ref<WorldObject>()](float) mutable {
    if (spark) spark->destroy();
    spark = world.spawn();
    spark->setMesh(world.meshes().box());
    spark->attach(world.spawn<ParticleEmitter>("", ParticleStyle(), 120.0f));
    burstParticles(world, {}, {0, 0, -5}, 10);
    world.camera()->setRotation(axisAngle(kUp, 2 * kPi * static_cast<float>(world.tick() % kLap) / kLap));
    world.debug().axes(Mat4(1));
    world.debug().label({0, 0, 0}, "a label too long to fit inside a string", {}, 0.1f);
  });
}

// Text and bars that change in every tick, a screen that blinks, and bars over objects that move.
void addChangingHud(World& world) {
  Hud& hud = world.hud();
  const Ref<HudPanel> screen = hud.panel();
  hud.menu({.parent = screen})->add("A label too long to fit inside a string");
  const Ref<HudText> text = hud.text("", {}, {.size = 300, .outline = 20});
  std::vector<Ref<HudBar>> bars(50);
  for (Ref<HudBar>& bar : bars) bar = hud.bar(1, {.over = world.spawn<Bobber>()});
  world.everyTick([&world, screen, text, bars](float) {
    const std::uint64_t tick = world.tick() % kLap;
    screen->setVisible(tick < kLap / 2);
    text->setText(tick % 3 == 0 ? "a text too long to fit inside a string" : "and another that is no shorter");
    for (const Ref<HudBar>& bar : bars) bar->setValue(static_cast<float>(tick) / kLap);
  });
}

class Allocation : public testing::TestWithParam<Backend> {};
INSTANTIATE_TEST_SUITE_P(Backends, Allocation, testing::Values(Backend::Null, Backend::OpenGl),
                         [](const auto& info) { return info.param == Backend::Null ? "Null" : "OpenGl"; });

TEST_P(Allocation, SteadyTicksAndFramesAllocateNothing) {
  Engine engine = Engine::create({.title = "a title too long to fit inside a string",
                                  .width = 16,
                                  .height = 16,
                                  .backend = GetParam(),
                                  .headless = true,
                                  .threads = 1})
                      .value();
  const std::size_t atStart = allocations;
  populate(engine.world());
  addChangingHud(engine.world());
  const Result<EffectPtr> tint = engine.world().effects().create("tint.fx", R"(
    sampler picture; float4 aLongNameForTheTint;
    float4 Tint(float2 uv : TEXCOORD0) : COLOR { return tex2D(picture, uv) * aLongNameForTheTint; }
    technique T { pass { PixelShader = compile ps_2_0 Tint(); } })");
  engine.world().camera()->setScreenEffects({{tint.value(), {{"aLongNameForTheTint", Vec4(0.5f)}}}});
  const auto playLap = [&] {
    std::size_t visible = 0;
    for (int i = 0; i < kLap; ++i) {
      engine.send(InputEvent::mouseMove({}, {1, 1}));
      engine.tick();
      if (i % 4 != 0) visible += engine.draw(0.5f).visibleObjects;  // the rest are merged
    }
    return visible;
  };
  for (int lap = 0; lap < 4; ++lap) playLap();
  const std::size_t warm = allocations;
  ASSERT_GT(warm, atStart);

  const std::size_t visible = playLap();
  EXPECT_EQ(allocations - warm, 0u);
  EXPECT_GT(visible, 100u * kLap);
}

TEST(AllocationAfterReports, EndsWhenTheyAreWithdrawn) {
  detail::gpu::NullDevice device;
  test::ProbedEngine engine(device);
  engine.spawnBox({0, 0, 0})->setAngularVelocity(kUp);
  const auto allocationsInSteps = [&] {
    const std::size_t before = allocations;
    for (int i = 0; i < 10; ++i) engine.step();
    return allocations - before;
  };
  allocationsInSteps();
  engine.ask({.bounds = true, .cells = true, .batches = 1, .memory = 2});
  EXPECT_GT(allocationsInSteps(), 0u);
  engine.returns.reports.withdraw();
  EXPECT_EQ(allocationsInSteps(), 0u);
}

}  // namespace
}  // namespace tercet
