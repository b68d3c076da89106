#pragma once

#include "core/function_ref.h"
#include "scene/scene_graph.h"
#include "scene/subtree_walks.h"

namespace tercet::detail {

// Notices when chosen objects move, by themselves or with an ancestor. It is for the few that physics must follow
// although they have no collider: bodies without a shape, and what joints hang from.
class MoveWatch {
 public:
  explicit MoveWatch(const SceneGraph& graph) : graph_(graph) {}

  // Call it again after a move, which may have been to another parent.
  void watch(std::uint32_t slot) {
    if (!std::exchange(marks_.edit(slot).watched, true)) ++count_;
    for (; slot != kNone; slot = graph_.hierarchy.parent(slot)) marks_.edit(slot).leads = true;
  }

  void release(std::uint32_t slot) {
    if (marks_[slot].watched) --count_;
    marks_.reset(slot);
  }

  // Visits, perhaps more than once, each that has moved in this tick so far.
  void visitMoved(FunctionRef<void(std::uint32_t slot, bool jumped)> visit) {
    if (count_ == 0) return;
    for (const std::uint32_t top : graph_.transforms.changed()) {
      if (!marks_[top].leads) continue;
      const bool jumped = (graph_.transforms.pose(top).changes & Transforms::kCut) != 0;
      (jumped ? jumps_ : moves_).walk(graph_.hierarchy, top, [&](std::uint32_t slot) {
        if (marks_[slot].watched) visit(slot, jumped);
        return marks_[slot].leads;
      });
    }
    jumps_.forget();
    moves_.forget();
  }

 private:
  struct Marks {
    bool watched = false;
    bool leads = false;  // it is watched, or is above one that is
  };

  const SceneGraph& graph_;
  SparseColumn<Marks> marks_;
  SubtreeWalks moves_, jumps_;
  std::size_t count_ = 0;
};

}  // namespace tercet::detail
