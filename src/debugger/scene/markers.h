#pragma once

#include <vector>

#include "debugger/context.h"

namespace tercet::detail {

// Icons in the view for what has no mesh to click on: lights, cameras and entities. They are found by a round of all
// slots that goes a little further in each frame.
class Markers {
 public:
  void draw(DebugContext& context);

  // Of those just drawn.
  Ref<Spatial> at(Vec2 point) const;

 private:
  struct Marker {
    Ref<Spatial> object{};
    const char* icon = nullptr;
    float distance = 0;
    std::optional<Vec2> place{};
  };

  void search(DebugContext& context);
  void keepNearest();

  std::vector<Marker> shown_, found_;
  std::uint32_t next_ = 0;
};

}  // namespace tercet::detail
