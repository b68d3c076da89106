#pragma once

#include <tercet/core/bounds.h>
#include <tercet/core/color.h>

#include <string>
#include <string_view>
#include <vector>

namespace tercet {

namespace detail {
class PacketWriter;
struct WorldState;
}  // namespace detail

// Lines and labels in the world, for seeing what code is doing. Each shows for `seconds`, and for one tick at least,
// with or without the debugger.
class DebugLines {
 public:
  DebugLines(const DebugLines&) = delete;
  DebugLines& operator=(const DebugLines&) = delete;

  void line(Vec3 from, Vec3 to, Color color = {}, float seconds = 0) { lines_.push_back({from, to, color, seconds}); }
  void box(const Aabb& box, Color color = {}, float seconds = 0);
  void sphere(Vec3 center, float radius, Color color = {}, float seconds = 0);

  // X in red, Y in green and Z in blue.
  void axes(const Mat4& matrix, float length = 1, float seconds = 0);

  // Text just above a point, in front of everything and of one size at any distance. It may have several lines.
  // Characters beyond ASCII show as "?", and only the first 256 bytes are kept.
  void label(Vec3 position, std::string_view text, Color color = {}, float seconds = 0);

 private:
  friend class detail::PacketWriter;
  friend struct detail::WorldState;
  DebugLines() = default;
  struct Line {
    Vec3 from, to;
    Color color;
    float secondsLeft;
  };
  struct Label {
    Vec3 position;
    Color color;
    std::size_t length;
    float secondsLeft;
  };
  std::vector<Line> lines_;
  std::vector<Label> labels_;
  std::string labelText_;  // of one after another
};

}  // namespace tercet
