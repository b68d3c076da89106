#include <tercet/world/debug_lines.h>

#include <cmath>

namespace tercet {

void DebugLines::box(const Aabb& box, Color color, float seconds) {
  if (box.empty()) return;
  const auto corner = [&](int bits) { return glm::mix(box.min, box.max, glm::bvec3(bits & 1, bits & 2, bits & 4)); };
  for (int from = 0; from < 8; ++from) {
    for (const int axis : {1, 2, 4}) {
      if (!(from & axis)) line(corner(from), corner(from | axis), color, seconds);
    }
  }
}

void DebugLines::sphere(Vec3 center, float radius, Color color, float seconds) {
  constexpr int kSegments = 32;
  for (int axis = 0; axis < 3; ++axis) {
    const auto point = [&](int segment) {
      const float angle = 2 * kPi * static_cast<float>(segment) / kSegments;
      Vec3 offset(0);
      offset[axis] = std::cos(angle);
      offset[(axis + 1) % 3] = std::sin(angle);
      return center + offset * radius;
    };
    for (int segment = 0; segment < kSegments; ++segment) line(point(segment), point(segment + 1), color, seconds);
  }
}

void DebugLines::axes(const Mat4& matrix, float length, float seconds) {
  constexpr Color kColors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int axis = 0; axis < 3; ++axis)
    line(Vec3(matrix[3]), Vec3(matrix[3] + matrix[axis] * length), kColors[axis], seconds);
}

void DebugLines::label(Vec3 position, std::string_view text, Color color, float seconds) {
  constexpr std::size_t kLongest = 256;
  text = text.substr(0, kLongest);
  if (text.empty()) return;
  labels_.push_back({position, color, text.size(), seconds});
  labelText_ += text;
}

}  // namespace tercet
