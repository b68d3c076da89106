#pragma once

#include <tercet/core/math.h>

#include <array>
#include <cstdint>

namespace tercet::detail::fbx {

// The axes in the order in which their rotations apply.
using RotationOrder = std::array<int, 3>;
inline constexpr RotationOrder kXyz{0, 1, 2};
inline constexpr glm::dquat kUnturned{1, 0, 0, 0};

// From the property RotationOrder.
RotationOrder rotationOrder(std::int64_t code);

glm::dquat fromEuler(glm::dvec3 degrees, RotationOrder order = kXyz);
glm::dvec3 toEuler(glm::dquat rotation, RotationOrder order);

}  // namespace tercet::detail::fbx
