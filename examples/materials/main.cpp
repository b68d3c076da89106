// Gold and paint from smooth to rough, glass and a glowing ball, under a sky whose sun crosses it in a minute.
// Drag to look around. F switches the fog, T the tone mapping, and Space stops the sun. --sky takes a picture.
#include <tercet/tercet.h>

#include <cmath>
#include <string>
using namespace tercet;

namespace {

constexpr float kFogDensity = 0.03f;

void addBall(World& world, Vec3 position, const Material& material) {
  auto ball = world.spawn();
  ball->setMesh(world.meshes().sphere(0.5f, 48));
  ball->setMaterial(world.materials().create(material));
  ball->setPosition(position);
}

void addBalls(World& world) {
  for (int i = 0; i < 6; ++i) {
    const float roughness = static_cast<float>(i) / 5, x = 6 * roughness - 3;
    addBall(world, {x, 1.7f, 0}, {.color = {1, 0.77f, 0.34f}, .metallic = 1, .roughness = roughness});
    addBall(world, {x, 0.5f, 0}, {.color = Color::srgb(0xc02020), .roughness = roughness});
  }
  addBall(world, {-1.2f, 0.5f, 2},
          {.color = {0.1f, 0.3f, 0.4f, 0.3f}, .roughness = 0.1f, .alphaMode = AlphaMode::Blend});
  addBall(world, {1.2f, 0.5f, 2}, {.color = {0, 0, 0}, .emissive = {0.2f, 2, 0.6f}});
}

void addGround(World& world) {
  constexpr Pixel kLight{150, 150, 140}, kDark{110, 112, 105};
  const auto squares = std::make_shared<const Image>(Image{2, 2, {kLight, kDark, kDark, kLight}});
  auto ground = world.spawn();
  ground->setMesh(world.meshes().plane({1000, 1000}));
  ground->setMaterial(
      world.materials().create({.colorMap = {.image = squares, .sampling = {.smooth = false}, .scale = Vec2(500)}}));
}

// Its light reddens and fades as it sinks.
void placeSun(World& world, float angle) {
  const Vec3 toSun(-std::cos(angle), 0.8f * std::sin(angle), 0.6f * std::sin(angle));
  const Color lit = mix({1, 0.4f, 0.1f}, {1, 0.95f, 0.85f}, glm::smoothstep(0.0f, 0.4f, toSun.y));
  world.setSun(-toSun, mix({0, 0, 0}, lit, glm::smoothstep(-0.03f, 0.05f, toSun.y)));
}

void readKeys(World& world) {
  Atmosphere& atmosphere = world.atmosphere();
  if (world.input().pressed(Key::F)) atmosphere.fog.density = kFogDensity - atmosphere.fog.density;
  if (world.input().pressed(Key::T))
    atmosphere.toneMapping = static_cast<ToneMapping>((static_cast<int>(atmosphere.toneMapping) + 1) % 3);
  if (world.input().pressed(Key::Escape)) world.quit();
}

}  // namespace

int main(int argc, char** argv) {
  std::string picture;
  App app(argc, argv, {.title = "Materials"});
  app.option("--sky", picture, "An equirectangular picture, such as a Radiance .hdr");
  return app.run([&](World& world) {
    Atmosphere& atmosphere = world.atmosphere();
    atmosphere.sky.kind = picture.empty() ? SkyKind::Procedural : SkyKind::Picture;
    if (!picture.empty()) atmosphere.sky.picture = world.materials().loadImage(picture);
    atmosphere.fog = {.density = kFogDensity, .start = 8, .falloff = 0.3f};
    world.setSunShadows(true, 25);
    addBalls(world);
    addGround(world);

    auto rig = world.spawn<OrbitRig>();
    rig->center = {0, 1.1f, 0};
    rig->distance = 7;
    rig->pitch = -0.12f;

    world.everyTick([&world, angle = 0.8f, moving = true](float seconds) mutable {
      moving ^= world.input().pressed(Key::Space);
      if (moving) angle = std::fmod(angle + 0.3f + seconds * kPi / 60, kPi + 0.6f) - 0.3f;
      placeSun(world, angle);
      readKeys(world);
    });
  });
}
