#include "particles/particle_studio.h"

namespace tercet::test {
namespace {

struct DrawnParticles : testing::Test, ParticleStudio {
  // A plain white map makes a particle a square of its exact colour.
  ParticleStyle squares(Color color) {
    ParticleStyle style = dots();
    style.color = style.endColor = color;
    style.material = solid;
    return style;
  }

  MaterialPtr solid = world.materials().create({.colorMap = {std::make_shared<Image>(Image{1, 1, {{255, 255, 255}}})}});
};

TEST_F(DrawnParticles, AreSoftDiscsThatDieOnTime) {
  burstParticles(world, dots(), {1, 2, 0}, 1);
  shoot();
  EXPECT_NEAR(glm::distance(middle(), Vec3(1, 2, 0)), 0, 0.01);
  EXPECT_NEAR(litBox().size().x, 1, 0.13);
  EXPECT_GT(at(1, 2).r, 230);
  EXPECT_THAT(at(1.3f, 2).r, testing::AllOf(testing::Gt(40), testing::Lt(160)));
  EXPECT_EQ(at(1.45f, 2.45f).r, 0);
  engine.tick(57);
  shoot();
  EXPECT_GT(at(1, 2).r, 230);
  engine.tick();
  shoot();
  EXPECT_EQ(count(kBlack), kAllPixels);
}

TEST_F(DrawnParticles, FollowTheSameWayAsSmallStepsDo) {
  for (const float drag : {0.0f, 0.05f, 0.3f, 4.0f}) {
    ParticleStyle style = flyingDots();
    style.gravity = {0, -6, 0};
    style.drag = drag;
    burstParticles(world, style, {-2, 1, 0}, 1, {.velocity = {1, 2, 0}});
    Vec3 place(-2, 1, 0), velocity(3, 2, 0);
    for (int i = 0; i < 8000; ++i) {
      velocity += (style.gravity - drag * velocity) * 1e-4f;
      place += velocity * 1e-4f;
    }
    engine.tick(47);
    shoot();
    EXPECT_NEAR(glm::distance(middle(), place), 0, 0.02) << "with a drag of " << drag;
    engine.tick(30);
  }
}

TEST_F(DrawnParticles, MoveBetweenTicks) {
  ParticleStyle style = flyingDots();
  style.speed = {60, 60};
  burstParticles(world, style, Vec3(0), 1);
  shoot(0.5f);
  EXPECT_NEAR(middle().x, 1.5f, 0.02);
  world.graphics().smoothing = Smoothing::Interpolate;
  shoot(0.25f);
  EXPECT_NEAR(middle().x, 1.25f, 0.02);
}

TEST_F(DrawnParticles, HoldStillWhileTheWorldIsPaused) {
  burstParticles(world, flyingDots(), Vec3(0), 1);
  engine.tick(30);
  world.setPaused(true);
  const Image paused = shoot();
  engine.tick(100);
  EXPECT_EQ(shoot(0.9f).pixels, paused.pixels);
  EXPECT_NEAR(middle().x, 1, 0.02);
  world.setPaused(false);
  play(15);
  EXPECT_NEAR(middle().x, 1.5f, 0.05);
}

TEST_F(DrawnParticles, ChangeSizeAndColourAndFade) {
  ParticleStyle style = squares(kRed);
  style.endColor = kBlue;
  style.size = {1, 3};
  style.fadeIn = 0.2f;
  style.fadeOut = 0.4f;
  burstParticles(world, style, Vec3(0), 1);
  play(6);
  EXPECT_TRUE(shows(at(0, 0), {0.45f, 0, 0.05f}));
  play(24);
  EXPECT_TRUE(shows(at(0, 0), {0.5f, 0, 0.5f}));
  EXPECT_EQ(count(kBlack), kAllPixels - kCardPixels);
  play(18);
  EXPECT_TRUE(shows(at(0, 0), {0.1f, 0, 0.4f}));
}

TEST_F(DrawnParticles, BlendFromBackToFrontOrAdd) {
  ParticleStyle glow = squares({0, 0.5f, 0});
  glow.additive = true;
  burstParticles(world, glow, {0, 0, 1}, 1);
  burstParticles(world, squares({1, 0, 0, 0.5f}), {0, 0, 0}, 1);
  burstParticles(world, squares(kBlue), {0, 0, -1}, 1);
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.5f, 0.5f, 0.5f}));
}

TEST_F(DrawnParticles, AreHiddenByWhatIsNearer) {
  card(kGreen, {-2, 0, 1});
  card(kGreen, {2, 0, -1});
  for (const float x : {-2.0f, 2.0f}) burstParticles(world, squares(kRed), {x, 0, 0}, 1);
  shoot();
  EXPECT_TRUE(shows(at(-2, 0), kGreen));
  EXPECT_TRUE(shows(at(2, 0), kRed));
}

TEST_F(DrawnParticles, TakeFogAsSurfacesDo) {
  ParticleStyle glow = squares(kRed);
  glow.additive = true;
  card(kRed, {-2, 0, -10});
  burstParticles(world, squares(kRed), {0, 0, -10}, 1);
  burstParticles(world, glow, {2, 0, -10}, 1);
  shoot();
  world.atmosphere().fog = {.density = 0.05f, .color = kBlue};
  shoot();
  const Pixel surface = at(-2, 0);
  EXPECT_THAT(surface.b, testing::AllOf(testing::Gt(50), testing::Lt(200)));
  EXPECT_NEAR(at(0, 0).r, surface.r, 1);
  EXPECT_NEAR(at(0, 0).b, surface.b, 1);
  EXPECT_NEAR(at(2, 0).r, surface.r, 1);
  EXPECT_EQ(at(2, 0).b, at(3.5f, 0).b);
}

TEST_F(DrawnParticles, ShowTheirMapUprightAndTinted) {
  const Image quarters{2, 2, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255, 0}}};
  ParticleStyle style = squares(kWhite);
  style.size = {4, 4};
  style.material = world.materials().create(
      {.color = {1, 0.5f, 1}, .colorMap = {.image = std::make_shared<Image>(quarters), .sampling = {.smooth = false}}});
  burstParticles(world, style, Vec3(0), 1);
  shoot();
  EXPECT_TRUE(shows(at(-1, 1), kRed));
  EXPECT_TRUE(shows(at(1, 1), {0, 0.5f, 0}));
  EXPECT_TRUE(shows(at(-1, -1), kBlue));
  EXPECT_TRUE(shows(at(1, -1), kBlack));
}

TEST_F(DrawnParticles, StretchBehindThemselves) {
  ParticleStyle style = squares(kRed);
  style.speed = {4, 4};
  style.direction = kRight;
  style.stretch = 0.5f;
  burstParticles(world, style, {-1, 0, 0}, 1);
  play(45);
  EXPECT_NEAR(litBox().max.x, 2.5f, 0.1);
  EXPECT_NEAR(litBox().min.x, -0.5f, 0.1);
  EXPECT_NEAR(litBox().size().y, 1, 0.13);
}

TEST_F(DrawnParticles, Spin) {
  ParticleStyle style = squares(kRed);
  style.size = {4, 4};
  style.spin = 20;
  burstParticles(world, style, Vec3(0), 1);
  const Image before = shoot();
  EXPECT_NE(play(5).pixels, before.pixels);
  EXPECT_NEAR(static_cast<double>(count(kRed)), 32 * 32, 20);
}

TEST_F(DrawnParticles, FillTheirVolumeAndTheirCone) {
  ParticleStyle style = squares(kRed);
  style.size = {0.2f, 0.2f};
  style.volume = {6, 4, 0};
  style.boxed = true;
  burstParticles(world, style, Vec3(0), 5000);
  shoot();
  EXPECT_NEAR(static_cast<double>(count(kRed)), 6.2 * 4.2 * 64, 80);

  clearParticles(world);
  style.boxed = false;
  burstParticles(world, style, Vec3(0), 5000);
  shoot();
  EXPECT_NEAR(static_cast<double>(count(kRed)), kPi * 3.1 * 2.1 * 64, 80);

  clearParticles(world);
  style.volume = Vec3(0);
  style.speed = {0, 6};
  style.spread = kPi / 6;
  burstParticles(world, style, Vec3(0), 3000, {.direction = -kRight});
  play(30);
  EXPECT_NEAR(litBox().min.x, -3.05f, 0.13);
  EXPECT_NEAR(litBox().max.x, 0.05f, 0.13);
  EXPECT_NEAR(litBox().size().y, 3, 0.25);
}

TEST_F(DrawnParticles, FaceEachCameraThatSeesTheirLayer) {
  world.camera()->setViewport({{0, 0}, {0.5f, 1}});
  world.camera()->setVisibleLayers(1);
  const Ref<Camera> above = world.spawn<Camera>();
  above->setOrthographic(8);
  above->setViewport({{0.5f, 0}, {0.5f, 1}});
  above->setPose({0, 10, 0}, yawPitchRoll(0, -kPi / 2));
  world.addCamera(above);
  burstParticles(world, squares(kRed), {-1, 0, 0}, 1);
  burstParticles(world, squares(kGreen), {1, 0, 0}, 1, {.layers = 2});
  shoot();
  EXPECT_EQ(count(kRed), 2 * 64);
  EXPECT_EQ(count(kGreen), 64);
  EXPECT_TRUE(shows(at(3, 0), kGreen));
}

TEST_F(DrawnParticles, SurviveAnyNumbers) {
  for (const float bad : {NAN, INFINITY, -INFINITY, -1.0f, 0.0f, 1e30f}) {
    const Vec2 two(bad);
    const Vec3 three(bad);
    const ParticleStyle style{two, two, three, bad, three, false, three, bad, bad, two, bad, bad, {bad, bad, bad, bad}};
    burstParticles(world, style, Vec3(0), 10);
    burstParticles(world, dots(), three, -1);
    burstParticles(world, dots(), three, 1, {three, three, bad});
    const Ref<ParticleEmitter> emitter = world.spawn<ParticleEmitter>("", dots(), bad);
    play(2);
    emitter->destroy();
    shoot();
  }
  clearParticles(world);
  burstParticles(world, squares(kGreen), Vec3(0), 1);
  shoot();
  EXPECT_EQ(count(kGreen), 64);
  EXPECT_EQ(count(kBlack), kAllPixels - 64);
}

}  // namespace
}  // namespace tercet::test
