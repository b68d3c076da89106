#pragma once

#include "physics/convex.h"

namespace tercet::detail {

// A placed shape as convex pieces: itself, or a surface's triangles. Each search visits at least those it must.
class Pieces {
 public:
  // Is given a piece, and returns how far the search need still go; below 0 it ends.
  using Visit = FunctionRef<float(const Convex& piece)>;

  explicit Pieces(const PlacedShape& placed);

  // It returns false if a visit ended it.
  bool near(const Aabb& box, Visit visit) const;
  void along(const Aabb& box, Vec3 direction, float maxDistance, Visit visit) const;
  void around(Vec3 point, float maxDistance, Visit visit) const;

 private:
  float visitPatch(std::uint32_t patch, float limit, Visit visit) const;

  Convex whole_;
  const ShapeData* surface_;
  DMat3 toLocal_{1};
};

}  // namespace tercet::detail
