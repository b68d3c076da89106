#pragma once

#include <tercet/core/math.h>

namespace tercet::detail {

// In pixels.
struct Area {
  Vec2 corner{0}, size{0};

  Vec2 end() const { return corner + size; }
  bool empty() const { return size.x < 1 || size.y < 1; }
};

// Divides the window between the view and the docks around it.
class Layout {
 public:
  struct Wanted {
    bool right = true, bottom = true, timeline = true;
  };

  // The pixels in a point. Larger windows get larger text, but mostly more room.
  float scaleFor(Vec2 size, float pixelsPerPoint) const;
  void zoom(int steps);

  // Within the window that covers the picture. It makes the widgets that resize the docks.
  void arrange(Vec2 size, Wanted wanted);

  // All that neither a dock nor `scene` covers, and no more: a software driver pays for each pixel.
  void paintGaps(const Area& scene) const;

  Area toolBar, left, right, bottom, timeline, view;
  bool showsDocks = true;

 private:
  float leftWidth_ = 240, rightWidth_ = 330, bottomHeight_ = 215;  // points
  int zoom_ = 0;
};

// The largest part of `area`, in its middle, with the shape of `shape`.
Area fitInside(const Area& area, Vec2 shape);

}  // namespace tercet::detail
