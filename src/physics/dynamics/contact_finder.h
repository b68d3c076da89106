#pragma once

#include <LinearMath/btAlignedObjectArray.h>
#include <LinearMath/btVector3.h>

#include "physics/dynamics/convex.h"

namespace tercet::detail::bullet {

// Where two shapes touch, or may before the step ends. It is made anew from the true surfaces in each step: Bullet's
// own manifolds gather one point a step, on surfaces that are swollen by a margin, and see nothing coming.
struct FoundContact {
  Vec3 onA, onB;
  Vec3 normal;  // out of b, towards a

  float distance() const { return glm::dot(onA - onB, normal); }
};

// How `a` is expected to move, as `b` sees it, and how far away contacts are wanted.
struct Outlook {
  Vec3 motion{0};
  float reach = 0;
};

class ContactFinder {
 public:
  // The answers are valid until the next call.
  std::span<const FoundContact> find(const PlacedConvex& a, const PlacedConvex& b, const Outlook& outlook);
  std::span<const FoundContact> find(const PlacedConvex& a, const PlacedShape& surface, const Outlook& outlook);

 private:
  struct Side {
    btAlignedObjectArray<btVector3> corners;  // from the origin of `a`
    Vec3 normal{0};                           // zero for a round shape
  };

  // What one triangle of a surface has added to found_.
  struct Patch {
    std::array<Vec3, 3> corners;
    Separation gap;
    bool onFace;
    std::size_t begin, end;
  };

  std::optional<Separation> add(const PlacedConvex& a, const PlacedConvex& b, const Outlook& outlook);
  bool addFaces(const PlacedConvex& a, const PlacedConvex& b, const Separation& gap, float reach);
  void addCapsuleEnds(const PlacedConvex& a, const PlacedConvex& b, const Separation& gap, float reach);
  void clip(const Side& face, Side& other);
  void dropInnerEdges();

  std::vector<FoundContact> found_, kept_;
  std::vector<Patch> patches_;
  Side sideA_, sideB_;
  btAlignedObjectArray<btVector3> clipped_;
};

// timeOfImpact() against a triangle mesh or height field.
std::optional<float> timeOfImpact(const PlacedConvex& a, Vec3 motion, const PlacedShape& surface, float allowed);

inline Aabb padded(const Aabb& box, float by) { return {box.min - by, box.max + by}; }
inline Aabb swept(const Aabb& box, Vec3 motion) {
  return {box.min + glm::min(motion, 0.0f), box.max + glm::max(motion, 0.0f)};
}

}  // namespace tercet::detail::bullet
