#pragma once

#include <tercet/assets/mesh.h>
#include <tercet/core/bounds.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace tercet {

namespace detail {
struct ShapeData;
}

// Ground as a grid of heights, centred on the origin in X and Z.
struct HeightField {
  int columns = 0;               // along X; at least 2
  int rows = 0;                  // along Z; at least 2
  std::vector<float> heights{};  // row after row, from the lowest Z
  Vec2 size{1};                  // the whole grid's, in X and Z

  // The very triangles that collide, for MeshManager::create(). A texture lies once over the whole grid.
  MeshData mesh() const;
};

// What something collides as. It never changes, and copies share their points, so make one and use it many times.
// Boxes, spheres, capsules and hulls are solid. Triangle meshes and height fields are surfaces with two sides.
// A measurement that is negative or not finite, or arrays that do not agree, stop the program.
class Shape {
 public:
  enum class Kind : std::uint8_t { None, Box, Sphere, Capsule, ConvexHull, TriangleMesh, HeightField };

  Shape() = default;

  // Centred on the origin. A capsule stands along Y, and its height includes its caps.
  static Shape box(Vec3 size = Vec3(1));
  static Shape sphere(float radius = 0.5f);
  static Shape capsule(float radius = 0.5f, float height = 2);

  // With no points, or no triangles, these give no shape.
  static Shape convexHull(std::span<const Vec3> points);
  static Shape triangleMesh(std::span<const Vec3> points, std::span<const std::uint32_t> indices);
  static Shape heightField(HeightField field);

  // A box, sphere, capsule or hull around a mesh, or its own triangles.
  static Shape fromMesh(const MeshPtr& mesh, Kind kind = Kind::TriangleMesh);

  // The same shape, with its origin at `center` in its object's space.
  Shape centeredAt(Vec3 center) const;

  explicit operator bool() const { return kind_ != Kind::None; }
  Kind kind() const { return kind_; }
  Vec3 center() const { return center_; }
  Aabb bounds() const;

  // What it was made from. Those that do not apply to its kind are empty.
  Vec3 size() const { return halfSize_ * 2.0f; }  // of its bounds; a capsule's is (diameter, height, diameter)
  std::span<const Vec3> points() const;           // a hull keeps only its corners
  std::span<const std::uint32_t> indices() const;
  const HeightField* field() const;
  MeshPtr mesh() const;  // of a hull or triangle mesh from fromMesh()

  // Shapes with points are equal only if one is a copy of the other.
  bool operator==(const Shape&) const = default;

 private:
  friend struct detail::ShapeData;
  Shape(Kind kind, Vec3 halfSize);

  std::shared_ptr<const detail::ShapeData> data_;
  Vec3 halfSize_{0}, center_{0};
  Kind kind_ = Kind::None;
};

}  // namespace tercet
