#include "render/particles/cloud.h"
#include "particles/particle_studio.h"

namespace tercet::test {
namespace {

// Culling is right if the processor's box holds every pixel that the shader draws.
TEST(CloudBounds, HoldAllThatIsDrawn) {
  ParticleStudio studio;
  Random random(5);
  const MaterialPtr solid =
      studio.world.materials().create({.colorMap = {std::make_shared<Image>(Image{1, 1, {{255, 255, 255}}})}});
  const auto sometimes = [&](float most) { return random.chance(0.5f) ? random.between(0, most) : 0; };
  float boundsWidths = 0, seenWidths = 0;
  for (int round = 0; round < 40; ++round) {
    detail::Spray spray{.style = {.lifetime = {0.3f, 0.5f},
                                  .speed = {-sometimes(2), random.between(0, 4)},
                                  .direction = glm::normalize(random.between(Vec3(-1), Vec3(1))),
                                  .spread = random.between(0, kPi),
                                  .volume = {sometimes(2), sometimes(2), 1},
                                  .boxed = random.chance(0.5f),
                                  .gravity = {sometimes(9), -sometimes(9), 0},
                                  .drag = sometimes(6),
                                  .spin = sometimes(3),
                                  .size = {random.between(0.2f, 1), random.between(0.2f, 1)},
                                  .stretch = sometimes(0.1f),
                                  .fadeOut = 0,
                                  .material = solid},
                        .velocity = {-sometimes(2), sometimes(2), 0}};
    const float scale = random.between(0.5f, 1.2f);
    spray.pose = glm::mat4x3(Transform{.scale = Vec3(scale)}.matrix());
    const detail::Cloud cloud(spray, nullptr);
    const Aabb bounds = cloud.boundsFrom(cloud.pose, 0, 0);

    burstParticles(studio.world, spray.style, Vec3(0), 300, {.velocity = spray.velocity, .scale = scale});
    Aabb seen;
    for (const int ticks : {0, 14, 12}) {
      studio.engine.tick(ticks);
      studio.shoot();
      seen.add(studio.litBox());
    }
    ASSERT_FALSE(seen.empty());
    EXPECT_TRUE(bounds.contains(seen)) << "in round " << round;
    boundsWidths += bounds.size().x;
    seenWidths += seen.size().x;
    studio.engine.tick(5);
  }
  EXPECT_LT(boundsWidths, 2 * seenWidths);
}

}  // namespace
}  // namespace tercet::test
