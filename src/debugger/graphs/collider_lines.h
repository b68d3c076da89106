#pragma once

#include "debugger/graphs/shape_outlines.h"
#include "physics/colliders.h"

namespace tercet::detail {

// The outlines of the colliders nearest a view.
//
// A query would bring the colliders' trees up to date at a moment that a replay does not repeat. So this only reads
// their list, a stretch in each frame, and chooses anew whenever it reaches the end.
class ColliderLines {
 public:
  static constexpr std::size_t kReadInFrame = 32768, kMostLines = 30000;

  std::vector<LineVertex> make(const Colliders& colliders, Vec3 eye, const Frustum& frustum, std::size_t limit);

  // Of the last make().
  std::size_t shown() const { return shown_; }
  bool more() const { return more_; }  // a limit left something out

 private:
  struct Candidate {
    float distance;
    std::uint32_t id;
  };

  void readOn(const Colliders& colliders, Vec3 eye, const Frustum& frustum, std::size_t limit);

  std::size_t next_ = 0;  // in the list
  std::vector<Candidate> candidates_, chosen_;
  ShapeOutlines outlines_;
  std::size_t shown_ = 0;
  bool more_ = false;
};

}  // namespace tercet::detail
