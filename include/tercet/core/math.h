// Space is right-handed with +Y up and -Z forward. Units are metres, seconds and radians.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace tercet {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;  // constructed as (w, x, y, z)
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

using glm::radians;

inline constexpr float kPi = 3.14159265358979323846f;
inline constexpr Vec3 kRight{1, 0, 0};
inline constexpr Vec3 kUp{0, 1, 0};
inline constexpr Vec3 kForward{0, 0, -1};
inline constexpr Quat kNoRotation{1, 0, 0, 0};

// Anticlockwise, seen from the tip of `axis`, which may have any length.
Quat axisAngle(Vec3 axis, float angle);

// Rolls about Z, then pitches about X (positive looks up), then yaws about Y (positive turns left).
Quat yawPitchRoll(float yaw, float pitch = 0, float roll = 0);

// Turns kForward to `direction`, with the top as near to `up` as it can be.
Quat lookRotation(Vec3 direction, Vec3 up = kUp);

// Scales, then rotates, then moves.
struct Transform {
  Vec3 position{0};
  Quat rotation = kNoRotation;
  Vec3 scale{1};

  Mat4 matrix() const;

  // Shear is dropped. The scale takes the signs of `signs` if the matrix allows; if it is mirrored the other way,
  // the axis that leaves the smallest rotation changes sign.
  static Transform fromMatrix(const Mat4& matrix, Vec3 signs = Vec3(1));
};

}  // namespace tercet
