#pragma once

#include <tercet/core/math.h>

namespace tercet {

// A camera's projection. The width of the view follows from the shape of the picture.
struct Lens {
  bool orthographic = false;
  float zoom = kPi / 3;  // the vertical field of view; when orthographic, the height of the view in metres
  float nearDistance = 0.1f;
  float farDistance = 1000;

  // `aspect` is width over height. Depth is reversed: 1 at the near plane and 0 at the far one.
  Mat4 matrix(float aspect) const;
};

// A part of a picture, in fractions of its size from its top left corner.
struct Viewport {
  Vec2 position{0};
  Vec2 size{1};

  bool operator==(const Viewport&) const = default;
};

// Takes points from the world to the space of a camera with this pose.
Mat4 viewMatrix(Vec3 position, Quat rotation);

}  // namespace tercet
