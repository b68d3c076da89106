#pragma once

#include <tercet/core/math.h>

#include <cmath>

namespace tercet::detail {

// Nothing in them is NaN or infinite, nor so large that its square would be.
inline bool isModest(Vec3 vector) { return std::isfinite(glm::dot(vector, vector)); }
inline bool isModest(const Mat4& matrix) {
  return isModest(Vec3(matrix[0])) && isModest(Vec3(matrix[1])) && isModest(Vec3(matrix[2])) &&
         isModest(Vec3(matrix[3]));
}

// Whether a pose in the world can be given in this space: it is modest, and not scaled to nothing.
inline bool hasInverse(const Mat4& space) { return isModest(space) && std::isnormal(glm::determinant(Mat3(space))); }

}  // namespace tercet::detail
