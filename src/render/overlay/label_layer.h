#pragma once

#include "render/overlay/overlay_painter.h"

namespace tercet::detail {

// The latest tick's debug labels. They are placed in each frame, so they stay with the world as the camera glides.
// Their letters are made of small rectangles and need no font file, so they show in a build without the debugger.
class LabelLayer {
 public:
  // In one view; the nearest are drawn.
  static constexpr std::size_t kMostShown = 500;

  void apply(const Packet& packet);
  bool empty() const { return labels_.empty(); }

  void paint(const View& view, int pictureHeight, OverlayPainter& painter);

 private:
  struct Shown {
    float depth;
    Vec2 anchor;  // in pixels of the view
    std::size_t label, firstLetter;
  };

  void findShown(const View& view);
  void spell(std::span<const char> text);
  void addLabel(Vec2 anchor, Color color, float scale);
  void addRectangle(Vec2 min, Vec2 max, Vec4 color);

  std::vector<LabelRecord> labels_;
  std::vector<char> text_;

  std::vector<Shown> shown_;
  std::string letters_;        // of one label, in ASCII
  std::vector<Vec4> strokes_;  // their corners
  std::vector<OverlayVertex> vertices_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace tercet::detail
