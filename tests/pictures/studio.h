#pragma once

#include <gmock/gmock.h>
#include <tercet/tercet.h>

#include <algorithm>
#include <ostream>

namespace tercet {
inline std::ostream& operator<<(std::ostream& stream, Pixel pixel) {
  return stream << '(' << +pixel.r << ", " << +pixel.g << ", " << +pixel.b << ')';
}
}  // namespace tercet

namespace tercet::test {

inline constexpr Color kRed{1, 0, 0}, kGreen{0, 1, 0}, kBlue{0, 0, 1}, kBlack{0, 0, 0}, kWhite{};

// Whether a pixel holds these values, from 0 to 1, to within rounding.
inline testing::AssertionResult shows(Pixel pixel, Color color) {
  const Vec3 wanted = Vec3(color.rgba()) * 255.0f;
  if (glm::all(glm::lessThan(glm::abs(Vec3(pixel.r, pixel.g, pixel.b) - wanted), Vec3(1.6f))))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << pixel << " is not (" << wanted.r << ", " << wanted.g << ", " << wanted.b << ')';
}

// A picture of 64 x 64 pixels that shows X and Y from -4 to 4, on black, with no gamma or tone mapping. A
// white sun is behind the camera, and there is no ambient light.
class Studio {
 public:
  Studio() {
    world.camera()->setOrthographic(8);
    world.graphics().gamma = false;
    world.graphics().antialiasing = Antialiasing::Off;
    world.atmosphere().toneMapping = ToneMapping::None;
    world.setBackground(kBlack);
    world.setSun(kForward, kWhite);
    world.setAmbient(kBlack);
  }

  // A square of 2 x 2 metres that faces the camera, with an image upright on it.
  static MeshData square() {
    return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            .uv0 = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
            .indices = {0, 1, 2, 0, 2, 3}};
  }

  Ref<WorldObject> add(const MeshRenderer& renderer, Vec3 position = Vec3(0)) {
    const Ref<WorldObject> object = world.spawn();
    object->setRenderer(renderer);
    object->setPosition(position);
    return object;
  }

  // An unlit square.
  Ref<WorldObject> card(Color color, Vec3 position = Vec3(0), RenderState states = RenderState::Opaque) {
    return add({squareMesh, world.effects().unlit(states), world.materials().color(color)}, position);
  }

  // Ticks and draws.
  const Image& shoot(float ticksSince = 0) {
    engine.tick();
    engine.draw(ticksSince);
    return picture = engine.capture();
  }

  // These read the last picture. A point is in the world.
  Pixel at(float x, float y) const { return picture.at(static_cast<int>(32 + 8 * x), static_cast<int>(32 - 8 * y)); }
  std::ptrdiff_t count(Color color) const {
    return std::ranges::count_if(
        picture.pixels, [&](Pixel pixel) { return Vec3(pixel.r, pixel.g, pixel.b) == Vec3(color.rgba()) * 255.0f; });
  }

  Engine engine = Engine::create({.width = 64, .height = 64, .headless = true}).value();
  World& world = engine.world();
  MeshPtr squareMesh = world.meshes().create(square());
  Image picture;
};

inline constexpr int kCardPixels = 16 * 16, kAllPixels = 64 * 64;

}  // namespace tercet::test
