#pragma once

#include <tercet/core/bounds.h>
#include <tercet/core/color.h>

#include <vector>

namespace tercet {

namespace detail {
class PacketWriter;
}

// Lines in the world, for seeing what code is doing. Each shows for `seconds`, and for one tick at least.
class DebugLines {
 public:
  void line(Vec3 from, Vec3 to, Color color = {}, float seconds = 0) { lines_.push_back({from, to, color, seconds}); }
  void box(const Aabb& box, Color color = {}, float seconds = 0);
  void sphere(Vec3 center, float radius, Color color = {}, float seconds = 0);

  // X in red, Y in green and Z in blue.
  void axes(const Mat4& matrix, float length = 1, float seconds = 0);

 private:
  friend class detail::PacketWriter;
  struct Line {
    Vec3 from, to;
    Color color;
    float secondsLeft;
  };
  std::vector<Line> lines_;
};

}  // namespace tercet
