#pragma once

#include <tercet/core/math.h>

#include <span>
#include <vector>

namespace tercet::detail {

// Those of `points` that are corners of their convex hull, to about a ten-thousandth of its size, in their order.
std::vector<Vec3> hullCorners(std::span<const Vec3> points);

// The ends of the hull's edges, two by two.
std::vector<Vec3> hullEdges(std::span<const Vec3> points);

}  // namespace tercet::detail
