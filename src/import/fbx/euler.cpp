#include "import/fbx/euler.h"

#include <cmath>

namespace tercet::detail::fbx {

RotationOrder rotationOrder(std::int64_t code) {
  constexpr RotationOrder kOrders[] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
  return code >= 0 && code < 6 ? kOrders[code] : kXyz;
}

glm::dquat fromEuler(glm::dvec3 degrees, RotationOrder order) {
  glm::dquat rotation = kUnturned;
  for (const int axis : order) {
    if (degrees[axis] == 0) continue;
    glm::dvec3 direction(0);
    direction[axis] = 1;
    rotation = glm::angleAxis(glm::radians(degrees[axis]), direction) * rotation;
  }
  return rotation;
}

glm::dvec3 toEuler(glm::dquat rotation, RotationOrder order) {
  const auto [i, j, k] = order;
  const double parity = (i + 1) % 3 == j ? 1 : -1;
  const glm::dmat3 m = glm::mat3_cast(rotation);
  const double cosine = std::hypot(m[i][i], m[i][j]);
  glm::dvec3 angles(0);
  angles[j] = std::atan2(-parity * m[i][k], cosine);
  if (cosine > 1e-8) {
    angles[i] = std::atan2(parity * m[j][k], m[k][k]);
    angles[k] = std::atan2(parity * m[i][j], m[i][i]);
  } else {
    angles[i] = std::atan2(-parity * m[k][j], m[j][j]);  // the first and last axes coincide
  }
  return glm::degrees(angles);
}

}  // namespace tercet::detail::fbx
