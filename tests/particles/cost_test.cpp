#include "frame/particles/particle_changes.h"
#include "particles/particle_studio.h"

namespace tercet::test {
namespace {

struct ParticleCost : testing::Test {
  Engine engine = Engine::create({.backend = Backend::Null, .headless = true}).value();
  World& world = engine.world();
};

TEST_F(ParticleCost, AllOfOneLookShareADraw) {
  ParticleStyle mapped = dots(), glowing = flyingDots();
  mapped.material = world.materials().create({.colorMap = {std::make_shared<Image>(Image{1, 1, {{}}})}});
  glowing.additive = true;
  for (int i = 0; i < 300; ++i) {
    for (const ParticleStyle& style : {dots(), mapped, glowing}) burstParticles(world, style, {0, 0, -10 - i}, 30);
  }
  engine.tick();
  const FrameStats stats = engine.draw();
  EXPECT_EQ(stats.particles, 27'000u);
  EXPECT_EQ(stats.draws, 2u);
}

TEST_F(ParticleCost, WhatIsUnseenIsNeitherDrawnNorSent) {
  engine.tick();
  engine.draw();
  const std::size_t empty = engine.draw().bytesSent;
  burstParticles(world, dots(), {0, 0, 50}, 1000);
  world.spawn<ParticleEmitter>("", dots(), 1000.0f)->setPosition({500, 0, -5});
  engine.tick(10);
  engine.draw();
  const FrameStats stats = engine.draw();
  EXPECT_EQ(stats.draws, 0u);
  EXPECT_EQ(stats.particles, 0u);
  EXPECT_EQ(stats.bytesSent, empty);
}

TEST_F(ParticleCost, ASteadyEmitterCostsATickNothingAndAFrameLessThanAByteAParticle) {
  world.spawn<ParticleEmitter>("", dots(), 50'000.0f)->setPosition({0, 0, -5});
  engine.tick(100);
  engine.draw();
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);
  const FrameStats stats = engine.draw();
  EXPECT_NEAR(static_cast<double>(stats.particles), 50'000, 1);
  EXPECT_LT(stats.bytesSent, 26'000u);
}

TEST_F(ParticleCost, BurstsLeaveTheSimulationAsItWas) {
  const auto emitter = world.spawn<ParticleEmitter>();
  engine.tick();
  const std::uint64_t hash = world.hash();
  emitter->burst();
  emitter->burstAt(kUp);
  burstParticles(world, dots(), Vec3(0), 100);
  EXPECT_EQ(world.hash(), hash);
}

TEST_F(ParticleCost, TheNearestMillionAreDrawn) {
  for (int i = 0; i < 30; ++i) burstParticles(world, dots(), {0, 0, -100}, 1'000'000);
  burstParticles(world, dots(), {0, 0, -5}, 7);
  engine.tick();
  EXPECT_EQ(engine.draw().particles, 1'000'007u);
}

TEST_F(ParticleCost, TooManyBurstsAreDroppedUntilOthersDie) {
  for (int tick = 0; tick < 2; ++tick) {
    for (int i = 0; i < 40'000; ++i) burstParticles(world, dots(), {0, 0, -5}, 1);
    engine.tick();
    engine.draw();
  }
  EXPECT_EQ(engine.draw().particles, detail::kMostSprays);
  engine.tick(70);
  burstParticles(world, dots(), {0, 0, -5}, 3);
  engine.tick();
  EXPECT_EQ(engine.draw().particles, 3u);
}

TEST(ParticlePackets, DoNotGrowWhileTheRendererIsAway) {
  detail::ParticleChanges waiting, latest;
  for (std::uint32_t tick = 0; tick < 5000; ++tick) {
    const double now = tick / 60.0;
    latest.emitters = {{.slot = tick % 4, .emitter = tick + 1}};
    latest.ended.assign(3, {.from = now, .until = now, .count = 1});
    waiting.merge(latest, now);
  }
  EXPECT_EQ(waiting.emitters.size(), 4u);
  EXPECT_THAT(waiting.ended.size(), testing::AllOf(testing::Ge(180u), testing::Lt(260u)));
}

}  // namespace
}  // namespace tercet::test
