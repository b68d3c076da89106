#pragma once

#include "pictures/studio.h"

namespace tercet::test {

inline MaterialPtr chalk(World& world, Material material = {}) {
  material.specular = 0;
  return world.materials().create(std::move(material));
}

// The studio with no sun, and a white matte wall at z = 0 that fills the picture.
class DarkRoom : public Studio {
 public:
  DarkRoom() {
    world.setSun(kForward, kBlack);
    wall->setScale(5);
  }

  // Before the middle of the pixel at (x, y).
  template <class T = PointLight>
  Ref<T> lamp(float x, float y, float z) {
    const Ref<T> light = world.spawn<T>();
    light->setPosition({x + kHalfPixel, y - kHalfPixel, z});
    return light;
  }

  static Color grey(float value) { return {value, value, value}; }

  static constexpr float kHalfPixel = 1.0f / 16;
  Ref<WorldObject> wall = add({squareMesh, nullptr, chalk(world)});
};

// What a white matte surface shows at this distance from a point light of intensity 1, and at this cosine.
inline float falloff(float distance, float range, float facing = 1) {
  const float window = std::max(1 - std::pow(distance / range, 4.0f), 0.0f);
  return window * window * facing / (distance * distance);
}

// A picture of any size with linear values, on black, with no sun and no ambient light.
class Night {
 public:
  explicit Night(int width, int height, int threads = 1)
      : engine(Engine::create({.width = width, .height = height, .headless = true, .threads = threads}).value()) {
    world.graphics().gamma = false;
    world.graphics().antialiasing = Antialiasing::Off;
    world.atmosphere().toneMapping = ToneMapping::None;
    world.setBackground(kBlack);
    world.setSun(-kUp, kBlack);
    world.setAmbient(kBlack);
  }

  Ref<WorldObject> add(const MeshPtr& mesh, Vec3 position = Vec3(0)) {
    const Ref<WorldObject> object = world.spawn();
    object->setRenderer({mesh, nullptr, white});
    object->setPosition(position);
    return object;
  }

  void look(Vec3 from, Vec3 to) { world.camera()->teleport(from, lookRotation(to - from)); }

  const Image& shoot() {
    engine.tick();
    stats = engine.draw();
    return picture = engine.capture();
  }

  // The red of the last picture where it shows a point in the world, from 0 to 1.
  float at(Vec3 point) const {
    const Vec2 pixel = world.camera()->worldToScreen(point).value();
    return static_cast<float>(picture.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y)).r) / 255;
  }

  Engine engine;
  World& world = engine.world();
  MaterialPtr white = chalk(world);
  FrameStats stats;
  Image picture;
};

inline int largestDifference(const Image& a, const Image& b) {
  int largest = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Pixel p = a.pixels[i], q = b.pixels.at(i);
    largest = std::max({largest, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)});
  }
  return largest;
}

}  // namespace tercet::test
