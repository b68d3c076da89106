#pragma once

#include <imgui.h>
#include <tercet/core/bounds.h>

#include <optional>
#include <string_view>

#include "frame/ui/ui_frame.h"

namespace tercet::detail {

// The world as the user sees it, through the game's camera or the free one. Places on the screen are ImGui's: pixels
// from the window's top left corner.
class SceneView {
 public:
  // The shell calls this in each frame. Lines go into `list`, which may be null.
  void set(const FreeCamera& eye, bool isFree, Vec2 corner, Vec2 size, ImDrawList* list);

  const FreeCamera& eye() const { return eye_; }
  bool isFree() const { return free_; }
  Vec2 corner() const { return corner_; }
  Vec2 size() const { return size_; }
  bool contains(Vec2 point) const;
  Frustum frustum() const { return Frustum::fromMatrix(toClip_); }

  std::optional<Vec2> worldToScreen(Vec3 point) const;
  Ray screenToRay(Vec2 point) const;
  float metresPerPixel(Vec3 point) const;

  // These draw over the picture for one frame, cut to the view. They never touch the world. Widths are in points.
  void line(Vec3 from, Vec3 to, ImU32 color, float width = 1);
  void arrow(Vec3 from, Vec3 to, ImU32 color, float width = 1);
  void box(const Aabb& bounds, const Mat4& matrix, ImU32 color, float width = 1);
  void label(Vec3 point, std::string_view text, ImU32 color);
  ImDrawList& drawList() { return *list_; }

  // Requests to the shell, for its next frame.
  void requestFreeCamera() { requests.freeCamera = true; }
  void requestFraming() { requests.framing = true; }  // of the selection
  struct Requests {
    bool freeCamera = false, framing = false;
  } requests;

 private:
  Vec2 clipToScreen(Vec4 clip) const;
  bool cutToView(Vec4& from, Vec4& to) const;

  FreeCamera eye_;
  bool free_ = false;
  Vec2 corner_{0}, size_{1};
  Mat4 toClip_{1};
  ImDrawList* list_ = nullptr;
};

}  // namespace tercet::detail
