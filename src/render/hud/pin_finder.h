#pragma once

#include "render/culler.h"
#include "render/hud/hud_painter.h"
#include "render/hud/hud_tree.h"

namespace tercet::detail {

// Finds where a camera sees the elements that are in the world, at the moment that it draws.
class PinFinder {
 public:
  explicit PinFinder(const Culler& culler) : culler_(culler) {}

  // HudTree::pinned(), once they have their quads.
  void gather(std::span<HudTree::Element* const> elements);

  // From back to front. `camera` is kNone for the debugger's.
  void addSeen(std::uint32_t camera, const View& view, HudBatch& batch);

 private:
  struct Pin {
    std::uint32_t slot, camera, layers;
    int order;
    float lift, maxDistance;
    Vec2 min, max;  // of all its quads, in pixels from its point
    std::size_t first, end;
  };
  struct Seen {
    int order;
    float depth;
    const Pin* pin;
    Vec2 point;
    float opacity;
  };

  void look(const Pin& pin, const View& view);

  const Culler& culler_;
  std::span<HudTree::Element* const> elements_;
  std::vector<Pin> pins_;
  std::vector<Seen> seen_;
};

}  // namespace tercet::detail
