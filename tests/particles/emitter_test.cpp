#include "particles/particle_studio.h"
#include "probes/probed_engine.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

struct Emitters : testing::Test, ParticleStudio {
  std::size_t drawn() { return engine.draw().particles; }
};

TEST_F(Emitters, EmitAtTheirRateUntilStopped) {
  const auto emitter = world.spawn<ParticleEmitter>("", flyingDots(), 10.0f);
  play(28);
  EXPECT_EQ(drawn(), 5u);
  play(120);
  EXPECT_EQ(drawn(), 10u);
  emitter->stop();
  play(30);
  EXPECT_EQ(drawn(), 5u);
  EXPECT_GT(litBox().min.x, 0.4f);
  play(31);
  EXPECT_EQ(drawn(), 0u);
  emitter->start();
  play(31);
  EXPECT_EQ(drawn(), 5u);
}

TEST_F(Emitters, LoseNothingWhenTheirRateKeepsChanging) {
  ParticleStyle style = dots();
  style.lifetime = {10, 10};
  const auto emitter = world.spawn<ParticleEmitter>("", style);
  world.everyTick([&](float) { emitter->setRate(world.tick() % 2 == 0 ? 4.0f : 6.0f); });
  play(115);
  EXPECT_EQ(drawn(), 10u);
}

TEST_F(Emitters, CanStartWarm) {
  world.spawn<ParticleEmitter>("", flyingDots(), 40.0f)->prewarm = true;
  shoot();
  EXPECT_NEAR(static_cast<double>(drawn()), 40, 1);
  EXPECT_GT(litBox().max.x, 2.2f);
}

TEST_F(Emitters, LeaveATrailOrCarryTheirParticles) {
  const Ref<WorldObject> cart = world.spawn();
  cart->setPosition({-3, 0, 0});
  cart->setVelocity({6, 0, 0});
  const auto emitter = world.spawn<ParticleEmitter>("", dots(), 100.0f);
  cart->attach(emitter);
  play(30);
  EXPECT_NEAR(litBox().min.x, -3.3f, 0.15);
  EXPECT_NEAR(litBox().max.x, 0.4f, 0.15);
  EXPECT_NEAR(middle().x, -1.47f, 0.05);

  emitter->setLocal(true);
  engine.tick();
  clearParticles(world);
  play(18);
  shoot(0.5f);
  EXPECT_NEAR(middle().x, 2.05f, 0.02);
  EXPECT_LT(litBox().size().x, 1.01f);
}

TEST_F(Emitters, SpreadParticlesAlongTheWayOfOneTickButNotOfAJump) {
  const Ref<WorldObject> shell = world.spawn();
  shell->setPosition({-7, 2, 0});
  shell->setVelocity({240, 0, 0});
  shell->attach(world.spawn<ParticleEmitter>("", dots(), 3000.0f));
  const auto jumper = world.spawn<ParticleEmitter>("", dots(), 3000.0f);
  jumper->setPosition({-3, -2, 0});
  play(2);
  jumper->teleport({3, -2, 0});
  play(2);
  for (const float x : {-2.5f, -1.0f, 0.0f, 2.0f}) EXPECT_GT(at(x, 2).r, 240) << x;
  EXPECT_GT(at(-3, -2).r, 240);
  EXPECT_GT(at(3, -2).r, 240);
  EXPECT_EQ(at(0, -2).r, 0);
}

TEST_F(Emitters, AreOutlivedByTheirParticles) {
  for (const bool local : {false, true}) {
    const auto emitter = world.spawn<ParticleEmitter>("", dots());
    emitter->setLocal(local);
    emitter->setPosition({2, 1, 0});
    play(10);
    emitter->burst();
    emitter->destroy();
    engine.tick();
    const auto heir = world.spawn<ParticleEmitter>("", dots(), 0.0f);  // in the same slot
    heir->setVisible(false);
    play(10);
    EXPECT_EQ(drawn(), 24u);
    EXPECT_NEAR(glm::distance(middle(), Vec3(2, 1, 0)), 0, 0.01);
    play(51);
    EXPECT_EQ(drawn(), 0u);
  }
}

TEST_F(Emitters, PassOnTheirScaleLayersAndVisibility) {
  const Ref<Node> parent = world.spawn<Node>();
  const auto emitter = world.spawn<ParticleEmitter>("", flyingDots(), 0.0f);
  parent->attach(emitter);
  parent->setScale(2);
  emitter->burstCount = 1;
  emitter->burst();
  play(30);
  EXPECT_NEAR(middle().x, 2, 0.02);
  EXPECT_NEAR(litBox().size().y, 2, 0.2);

  parent->setVisible(false);
  shoot();
  EXPECT_EQ(drawn(), 0u);
  parent->setVisible(true);
  shoot();
  EXPECT_EQ(drawn(), 1u);
  parent->setLayers(2);
  world.camera()->setVisibleLayers(1);
  shoot();
  EXPECT_EQ(drawn(), 0u);
}

TEST_F(Emitters, BurstAnywhereWithTheirChildren) {
  const auto gun = world.spawn<ParticleEmitter>("", flyingDots(), 0.0f);
  ParticleStyle green = dots();
  green.color = green.endColor = kGreen;
  const auto part = world.spawn<ParticleEmitter>("", green, 0.0f);
  gun->setPosition({100, 0, 0});
  gun->attach(part, {-2, 0, 0});
  gun->burstAt({1, 0, 0}, {0, 5, 0});
  play(30);
  EXPECT_EQ(drawn(), 40u);
  EXPECT_EQ(at(1, 1).r, 255);
  EXPECT_EQ(at(1, -2).g, 255);
}

TEST_F(Emitters, AreWiredInLevelsAndSaved) {
  const ScratchFolder folder;
  ASSERT_TRUE(loadLevel(world, folder
                                   .write("fire.json", R"({"version": 1, "objects": [
    {"class": "particle_emitter", "name": "fire", "properties": {"emitting": false, "rate": 10, "burstCount": 7,
     "lifetime": [5, 5], "spread": 90, "color": "#ff8000", "additive": true}},
    {"class": "relay", "connections": [
      {"output": "OnStart", "target": "fire", "input": "Burst"},
      {"output": "OnStart", "target": "fire", "input": "Start", "delay": 0.5},
      {"output": "OnStart", "target": "fire", "input": "Stop", "delay": 0.95}]}]})")
                                   .string()));
  play(20);
  EXPECT_EQ(drawn(), 7u);
  play(80);
  EXPECT_EQ(drawn(), 12u);

  const ParticleStyle style = world.find<ParticleEmitter>("fire")->style();
  EXPECT_FLOAT_EQ(style.spread, kPi / 2);
  ASSERT_TRUE(saveLevel(world, (folder / "saved.json").string()));
  Engine other = Engine::create({.backend = Backend::Null, .headless = true}).value();
  ASSERT_TRUE(loadLevel(other.world(), (folder / "saved.json").string()));
  EXPECT_TRUE(other.world().find<ParticleEmitter>("fire")->style() == style);
}

TEST_F(Emitters, StartAfreshWhenASavedGameTurnsTheClockBack) {
  const ScratchFolder folder;
  const std::string file = (folder / "game.tsave").string();
  world.spawn<ParticleEmitter>("", flyingDots(), 10.0f)->setPosition({0, 2, 0});
  play(100);
  saveGame(world, file);
  play(10);
  burstParticles(world, dots(), {0, -2, 0}, 50);
  play(5);
  EXPECT_EQ(drawn(), 60u);
  ASSERT_TRUE(loadGame(world, file));
  play(28);
  EXPECT_EQ(drawn(), 5u);
  EXPECT_NEAR(middle().y, 2, 0.01);
}

TEST_F(Emitters, ComeBackFromASavedGameAsTheyWereDrawnThoughBeyondTheirLimits) {
  const ScratchFolder folder;
  const std::string file = (folder / "game.tsave").string();
  world.spawn<ParticleEmitter>("fountain", ParticleStyle{.lifetime = {1, 1000}, .spread = 4});
  saveGame(world, file);
  ASSERT_TRUE(loadGame(world, file));
  const ParticleStyle& style = world.find<ParticleEmitter>("fountain")->style();
  EXPECT_EQ(style.lifetime, Vec2(1, 600));
  EXPECT_EQ(style.spread, kPi);
}

TEST(ParticlesBetweenTicks, ShowTheDebuggersEditsOnceAndDoNotAge) {
  detail::gpu::NullDevice device;
  ProbedEngine engine(device);
  const auto drawnWhileStopped = [&] {
    engine.simulation.sendBetweenTicks();
    engine.renderer.apply(*engine.packets.take());
    return engine.renderer.draw(0, 100, 100).particles;
  };
  const auto emitter = engine.world.spawn<ParticleEmitter>("", dots(), 10.0f);
  for (int i = 0; i < 28; ++i) engine.step();
  emitter->burst();
  for (int i = 0; i < 100; ++i) ASSERT_EQ(drawnWhileStopped(), 25u);
  emitter->setVisible(false);
  EXPECT_EQ(drawnWhileStopped(), 0u);
  emitter->setVisible(true);
  EXPECT_EQ(drawnWhileStopped(), 25u);
  emitter->destroy();
  EXPECT_EQ(drawnWhileStopped(), 25u);
  EXPECT_EQ(engine.step().particles, 25u);
}

// A renderer that is behind, or new after a rewind, gets many ticks in one packet.
TEST(MergedParticles, LookAsIfEveryTickHadBeenDrawn) {
  const auto shootEvery = [](int ticks) {
    ParticleStudio studio;
    World& world = studio.world;
    const ParticleStyle style{.lifetime = {0.3f, 0.8f}, .speed = {1, 3}, .spread = kPi, .additive = true};
    const Ref<WorldObject> cart = world.spawn();
    cart->setPosition({-4, -2, 0});
    cart->setVelocity({2, 0, 0});
    cart->attach(world.spawn<ParticleEmitter>("", style, 37.0f));
    Ref<ParticleEmitter> brief;
    world.everyTick([&](float) {
      const auto tick = static_cast<int>(world.tick());
      if (tick % 11 == 0) burstParticles(world, style, {tick % 5 - 2, 2, 0}, 9);
      if (tick % 23 == 1) brief = world.spawn<ParticleEmitter>("", style, 53.0f);
      if (tick % 23 == 7) brief->setRate(101);
      if (tick % 23 == 9) brief->burst();
      if (tick % 23 == 13) brief->destroy();
    });
    for (int tick = 0; tick < 180; tick += ticks) {
      studio.engine.tick(ticks - 1);
      studio.shoot();
    }
    return std::pair(studio.picture, studio.engine.draw().particles);
  };
  const auto [wanted, wantedCount] = shootEvery(1);
  EXPECT_GT(wantedCount, 100u);
  for (const int ticks : {4, 45, 180}) {
    const auto [picture, particles] = shootEvery(ticks);
    EXPECT_EQ(particles, wantedCount) << ticks;
    int worst = 0;
    for (std::size_t i = 0; i < wanted.pixels.size(); ++i)
      worst = std::max(worst, std::abs(wanted.pixels[i].r - picture.pixels[i].r));
    EXPECT_LE(worst, 4) << ticks;
  }
}

}  // namespace
}  // namespace tercet::test
