#pragma once

#include "pictures/studio.h"

namespace tercet::test {

// Red particles a metre across that stand still for a second and do not fade.
inline ParticleStyle dots() {
  return {.speed = {0, 0}, .spread = 0, .size = {1, 1}, .color = kRed, .endColor = kRed, .fadeOut = 0};
}

// The same, going right at two metres a second.
inline ParticleStyle flyingDots() {
  ParticleStyle style = dots();
  style.speed = {2, 2};
  style.direction = kRight;
  return style;
}

class ParticleStudio : public Studio {
 public:
  // In the last picture: the box around all that is not black, and the middle of its light.
  Aabb litBox() const {
    Aabb box;
    forEachLit([&](Vec3 place, float) { box.add(place); });
    return box;
  }
  Vec3 middle() const {
    Vec4 sum(0);
    forEachLit([&](Vec3 place, float light) { sum += Vec4(place, 1) * light; });
    return Vec3(sum) / sum.w;
  }

  // Ticks and draws every frame.
  const Image& play(int ticks) {
    for (int i = 1; i < ticks; ++i) {
      engine.tick();
      engine.draw();
    }
    return shoot();
  }

 private:
  template <class Function>
  void forEachLit(const Function& function) const {
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        const Pixel pixel = picture.at(x, y);
        if (const int light = pixel.r + pixel.g + pixel.b; light > 0)
          function(Vec3(x - 31.5, 31.5 - y, 0) / 8.0f, static_cast<float>(light));
      }
    }
  }
};

}  // namespace tercet::test
