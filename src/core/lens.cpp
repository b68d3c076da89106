#include <tercet/core/lens.h>

#include <glm/gtc/matrix_transform.hpp>

namespace tercet {

Mat4 Lens::matrix(float aspect) const {
  if (!orthographic) return glm::perspectiveRH_ZO(zoom, aspect, farDistance, nearDistance);
  const float top = zoom / 2, right = top * aspect;
  return glm::orthoRH_ZO(-right, right, -top, top, farDistance, nearDistance);
}

Mat4 viewMatrix(Vec3 position, Quat rotation) {
  return glm::translate(glm::mat4_cast(glm::conjugate(rotation)), -position);
}

}  // namespace tercet
