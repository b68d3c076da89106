#include "debugger/scene_view.h"

#include <algorithm>
#include <cmath>

#include "debugger/widgets.h"

namespace tercet::detail {

void SceneView::set(const FreeCamera& eye, bool isFree, Vec2 corner, Vec2 size, ImDrawList* list) {
  eye_ = eye;
  free_ = isFree;
  corner_ = corner;
  size_ = glm::max(size, Vec2(1));
  toClip_ = eye.lens.matrix(size_.x / size_.y) * viewMatrix(eye.position, eye.rotation);
  list_ = list;
}

bool SceneView::contains(Vec2 point) const {
  const Vec2 inside = point - corner_;
  return inside.x >= 0 && inside.y >= 0 && inside.x < size_.x && inside.y < size_.y;
}

Vec2 SceneView::clipToScreen(Vec4 clip) const {
  return corner_ + (Vec2(clip.x, -clip.y) / clip.w + 1.0f) * 0.5f * size_;
}

std::optional<Vec2> SceneView::worldToScreen(Vec3 point) const {
  const Vec4 clip = toClip_ * Vec4(point, 1);
  if (!(clip.z <= clip.w && clip.w > 0)) return std::nullopt;
  const Vec2 place = clipToScreen(clip);
  if (!(std::abs(place.x) + std::abs(place.y) < 1e7f)) return std::nullopt;
  return place;
}

Ray SceneView::screenToRay(Vec2 point) const {
  const Lens& lens = eye_.lens;
  const Mat4 projection = lens.matrix(size_.x / size_.y);
  const Vec2 clip = ((point - corner_) / size_ * 2.0f - 1.0f) * Vec2(1, -1);
  const Vec3 across(clip.x / projection[0][0], clip.y / projection[1][1], 0);
  const Vec3 direction = lens.orthographic ? kForward : across + kForward;
  const Vec3 start = (lens.orthographic ? across : Vec3(0)) + direction * lens.nearDistance;
  return {eye_.position + eye_.rotation * start, glm::normalize(eye_.rotation * direction)};
}

float SceneView::metresPerPixel(Vec3 point) const {
  if (eye_.lens.orthographic) return eye_.lens.zoom / size_.y;
  const float depth = std::max(glm::dot(point - eye_.position, eye_.rotation * kForward), eye_.lens.nearDistance);
  return 2 * depth * std::tan(eye_.lens.zoom / 2) / size_.y;
}

// Against the near plane and the four sides. What lies past the far plane is still drawn.
bool SceneView::cutToView(Vec4& from, Vec4& to) const {
  for (const Vec4 plane :
       {Vec4(0, 0, -1, 1), Vec4(1, 0, 0, 1), Vec4(-1, 0, 0, 1), Vec4(0, 1, 0, 1), Vec4(0, -1, 0, 1)}) {
    const float start = glm::dot(plane, from), finish = glm::dot(plane, to);
    if (!std::isfinite(start + finish) || (start < 0 && finish < 0)) return false;
    if (start < 0 || finish < 0) (start < 0 ? from : to) = glm::mix(from, to, start / (start - finish));
  }
  return from.w > 0 && to.w > 0;
}

void SceneView::line(Vec3 from, Vec3 to, ImU32 color, float width) {
  Vec4 start = toClip_ * Vec4(from, 1), finish = toClip_ * Vec4(to, 1);
  if (!cutToView(start, finish)) return;
  list_->AddLine(ui::toIm(clipToScreen(start)), ui::toIm(clipToScreen(finish)), color, ui::px(width));
}

void SceneView::arrow(Vec3 from, Vec3 to, ImU32 color, float width) {
  line(from, to, color, width);
  const std::optional<Vec2> tip = worldToScreen(to), behind = worldToScreen(glm::mix(from, to, 0.95f));
  if (!tip || !behind || !contains(*tip) || *tip == *behind) return;
  const Vec2 back = glm::normalize(*behind - *tip) * ui::px(7 + 2.5f * width), side = Vec2(back.y, -back.x) * 0.4f;
  list_->AddTriangleFilled(ui::toIm(*tip), ui::toIm(*tip + back + side), ui::toIm(*tip + back - side), color);
}

void SceneView::box(const Aabb& bounds, const Mat4& matrix, ImU32 color, float width) {
  if (bounds.empty()) return;
  const auto cornerAt = [&](int bits) {
    const glm::bvec3 high((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0);
    return Vec3(matrix * Vec4(glm::mix(bounds.min, bounds.max, high), 1));
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis : {1, 2, 4}) {
      if ((bits & axis) == 0) line(cornerAt(bits), cornerAt(bits | axis), color, width);
    }
  }
}

void SceneView::label(Vec3 point, std::string_view text, ImU32 color) {
  const std::optional<Vec2> place = worldToScreen(point);
  if (!place || !contains(*place) || text.empty()) return;
  ui::needGlyphs(text);
  const char* end = text.data() + text.size();
  const Vec2 extent = ui::fromIm(ImGui::CalcTextSize(text.data(), end)), padding(ui::px(5), ui::px(2));
  const Vec2 start = glm::floor(*place - extent * 0.5f);
  list_->AddRectFilled(ui::toIm(start - padding), ui::toIm(start + extent + padding), ui::kShade, ui::px(3));
  list_->AddText(ui::toIm(start), color, text.data(), end);
}

}  // namespace tercet::detail
