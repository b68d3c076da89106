#pragma once

#include <map>

#include "frame/packet.h"
#include "physics/convex.h"

namespace tercet::detail {

// Turns colliders' shapes into lines, just as they collide: a sphere stays round under an uneven scale, for one.
class ShapeOutlines {
 public:
  // Of a triangle mesh or a height field; those nearest the eye are drawn.
  static constexpr std::size_t kMostTriangles = 3000;

  // Appends pairs of vertices. False if it has left triangles out.
  bool add(const PlacedShape& placed, Vec3 eye, Color color, std::vector<LineVertex>& lines);

 private:
  struct HullEdges {
    Shape shape;  // keeps the points, by whose address it is found
    std::vector<Vec3> ends;
  };
  struct NearTriangle {
    float distance;
    Triangle corners;
  };

  void addBox(const Convex& box);
  void addRounded(const Convex& core, Quat rotation);
  void addHull(const Convex& hull, const Shape& shape);
  bool addSurface(const PlacedShape& placed, Vec3 eye);
  void addArc(Vec3 center, Vec3 from, Vec3 toward, int quarters);
  void addLine(Vec3 from, Vec3 to) { lines_->insert(lines_->end(), {{from, color_}, {to, color_}}); }

  std::map<const Vec3*, HullEdges> hulls_;
  std::vector<NearTriangle> nearest_;  // a heap, with the farthest on top
  std::vector<LineVertex>* lines_ = nullptr;
  Color color_;
};

}  // namespace tercet::detail
