#include "debugger/shell/layout.h"

#include <algorithm>
#include <cmath>

#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

constexpr Vec2 kDesignSize{1280, 720};
constexpr float kBarPoints = 36, kGapPoints = 4, kSmallestDock = 110;
constexpr float kScaleStep = 0.125f;

// `points` grows as the gap is dragged along `direction`.
void splitter(const char* id, const Area& gap, Vec2 direction, float shownPixels, float& points) {
  if (gap.empty()) return;
  ImGui::SetCursorScreenPos(ui::toIm(gap.corner));
  ImGui::InvisibleButton(id, ui::toIm(gap.size));
  ui::mark(id);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  ImGui::SetMouseCursor(direction.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  ImGui::GetWindowDrawList()->AddRectFilled(ui::toIm(gap.corner), ui::toIm(gap.end()), ui::kAccent);
  if (!ImGui::IsItemActive()) return;
  const float offset = glm::dot(ui::fromIm(ImGui::GetMousePos()) - (gap.corner + gap.size * 0.5f), direction);
  points = std::max((shownPixels + offset) / ui::px(1), kSmallestDock);
}

}  // namespace

float Layout::scaleFor(Vec2 size, float pixelsPerPoint) const {
  const Vec2 ratio = size / pixelsPerPoint / kDesignSize;
  const float growth = std::clamp(std::pow(std::min(ratio.x, ratio.y), 0.6f), 0.75f, 2.5f);
  const float steps = std::round(growth * pixelsPerPoint / kScaleStep) + static_cast<float>(zoom_);
  return std::clamp(steps * kScaleStep, 0.625f, 5.0f);
}

void Layout::zoom(int steps) { zoom_ = std::clamp(zoom_ + steps, -3, 8); }

void Layout::arrange(Vec2 size, Wanted wanted) {
  const float bar = std::floor(ui::px(kBarPoints)), gap = std::floor(ui::px(kGapPoints));
  toolBar = {{0, 0}, {size.x, bar}};
  timeline = wanted.timeline ? Area{{0, size.y - bar}, {size.x, bar}} : Area{{0, size.y + gap}};
  const float top = bar + gap, height = timeline.corner.y - gap - top;

  // No dock takes so much that the view vanishes.
  const auto extent = [&](bool shown, float points, float most) {
    return shown && showsDocks ? std::floor(std::min(ui::px(points), most)) : -gap;
  };
  const float leftSize = extent(true, leftWidth_, size.x * 0.35f);
  const float rightSize = extent(wanted.right, rightWidth_, size.x * 0.4f);
  const float bottomSize = extent(wanted.bottom, bottomHeight_, height * 0.7f);
  left = {{0, top}, {leftSize, height}};
  right = {{size.x - rightSize, top}, {rightSize, height}};
  view = {{leftSize + gap, top}, {size.x - leftSize - rightSize - 2 * gap, height - bottomSize - gap}};
  bottom = {{view.corner.x, view.end().y + gap}, {view.size.x, bottomSize}};
  if (view.empty()) view = {Vec2(0), size};

  if (!left.empty()) splitter("left edge", {{leftSize, top}, {gap, height}}, {1, 0}, leftSize, leftWidth_);
  if (!right.empty()) splitter("right edge", {{view.end().x, top}, {gap, height}}, {-1, 0}, rightSize, rightWidth_);
  if (!bottom.empty())
    splitter("bottom edge", {{view.corner.x, view.end().y}, {view.size.x, gap}}, {0, -1}, bottomSize, bottomHeight_);
}

void Layout::paintGaps(const Area& scene) const {
  const float gap = std::floor(ui::px(kGapPoints)), width = toolBar.size.x;
  const float top = toolBar.end().y, foot = timeline.corner.y;
  const auto paint = [](Vec2 low, Vec2 high) {
    if (low.x < high.x && low.y < high.y)
      ImGui::GetBackgroundDrawList()->AddRectFilled(ui::toIm(low), ui::toIm(high), ui::kBackdrop);
  };
  paint({0, top}, {width, top + gap});
  paint({0, foot - gap}, {width, foot});
  paint({view.corner.x - gap, top}, {view.corner.x, foot});
  paint({view.end().x, top}, {view.end().x + gap, foot});
  paint(view.corner, {view.end().x, scene.corner.y});
  paint({view.corner.x, scene.end().y}, {view.end().x, view.end().y + gap});
  paint(view.corner, {scene.corner.x, view.end().y});
  paint({scene.end().x, view.corner.y}, view.end());
}

Area fitInside(const Area& area, Vec2 shape) {
  const Vec2 ratio = area.size / shape;
  const Vec2 size = glm::clamp(glm::round(shape * std::min(ratio.x, ratio.y)), Vec2(1), area.size);
  return {area.corner + glm::floor((area.size - size) * 0.5f), size};
}

}  // namespace tercet::detail
