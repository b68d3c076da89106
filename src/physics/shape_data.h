#pragma once

#include <tercet/physics/shape.h>

#include <array>

#include "spatial/box_tree.h"

namespace tercet::detail {

using Triangle = std::array<Vec3, 3>;

// What copies of a hull, triangle mesh or height field share.
struct ShapeData {
  Aabb bounds{};
  std::vector<Vec3> points{};
  std::vector<std::uint32_t> indices{};
  HeightField field{};
  MeshPtr mesh{};

  // Of a surface's patches: a mesh's single triangles, or a height field's squares of four cells.
  BoxTree patches{};

  // They are written to `room`.
  using Patch = std::array<Triangle, 8>;
  std::span<const Triangle> triangles(std::uint32_t patch, Patch& room) const;

  static const ShapeData& of(const Shape& shape) { return *shape.data_; }
  static Shape make(Shape::Kind kind, ShapeData data);
};

// Height fields.
void checkField(const HeightField& field);
std::uint32_t patchCount(const HeightField& field);
std::span<const Triangle> patchTriangles(const HeightField& field, std::uint32_t patch, ShapeData::Patch& room);

}  // namespace tercet::detail
