#include "world/hud/menu_rows.h"

#include <algorithm>

#include "frame/hud/hud_record.h"

namespace tercet::detail {
namespace {

constexpr float kMenuWidth = 360;
constexpr float kMenuValueStart = 0.56f;                     // of the width
constexpr float kMenuMargin = 0.7f, kMenuArrowWidth = 0.8f;  // ems
constexpr float kMenuScrollBarGap = 8, kMenuScrollBarWidth = 4;

Color fainter(Color color, float share) { return {color.r, color.g, color.b, color.a * share}; }

}  // namespace

MenuRows::MenuRows(const HudMenu& menu)
    : style_(menu.style()),
      width_(menu.size().x > 0 ? menu.size().x : kMenuWidth),
      enabled_(menu.enabled()),
      items_(menu.items()) {
  for (int index = 0; index < static_cast<int>(items_.size()); ++index) {
    if (!item(index).visible()) continue;
    // The one asked for, or the next, or else the last.
    if (item(index).enabled() && (selected_ < 0 || selected() < menu.selected_)) selected_ = count();
    rows_.push_back({&item(index), index});
  }
  showing_ = style_.maxRows > 0 ? std::min(style_.maxRows, count()) : count();
  first_ = selected_ < 0 ? menu.firstRow_ : std::clamp(menu.firstRow_, selected_ - showing_ + 1, selected_);
  first_ = std::clamp(first_, 0, count() - showing_);
}

Vec2 MenuRows::size() const { return {width_, std::max(top(first_ + showing_) - style_.gap, 0.0f)}; }

int MenuRows::beside(int step, bool wraps) const {
  for (int away = 1; selected_ >= 0 && away < count(); ++away) {
    const int row = selected_ + away * step;
    if (!wraps && (row < 0 || row >= count())) break;
    if (const Row& found = rowAt((row + count()) % count()); found.item->enabled()) return found.index;
  }
  return selected();
}

std::optional<MenuRows::Hit> MenuRows::hit(Vec2 point) const {
  for (int row = first_; row < first_ + showing_; ++row) {
    if (!rowAt(row).item->enabled() || !partOf(row, 0, 1, 0, 0).of(size()).holds(point)) continue;
    const float share = point.x / width_;
    return Hit{rowAt(row).index, share > kMenuValueStart - 0.05f && share < (1 + kMenuValueStart) / 2 - 0.05f ? -1 : 1};
  }
  return std::nullopt;
}

// Across, it runs between two fractions of the width, each moved by some ems.
HudPart MenuRows::partOf(int row, float from, float to, float fromOffset, float toOffset) const {
  return {{from, 0},
          {to, 0},
          {fromOffset * style_.textSize, top(row)},
          {toOffset * style_.textSize, top(row) + style_.rowHeight}};
}

void MenuRows::describe(HudRecord& record) const {
  for (int row = first_; row < first_ + showing_; ++row) describeRow(row, record);
  if (showing_ < count()) describeScrollBar(record);
}

void MenuRows::describeRow(int row, HudRecord& record) const {
  const HudMenuItem& shown = *rowAt(row).item;
  const bool isSelected = row == selected_;
  const Color selectedColor = enabled_ ? style_.selectedRowColor : mix(style_.rowColor, style_.selectedRowColor, 0.4f);
  record.shapes.push_back({.part = partOf(row, 0, 1, 0, 0),
                           .color = isSelected ? selectedColor : style_.rowColor,
                           .radius = style_.radius});

  const Color ink = isSelected ? style_.selectedTextColor : fainter(style_.textColor, shown.enabled() ? 1 : 0.35f);
  const auto add = [&](std::string_view text, const HudPart& part, float align) {
    record.addWords(text, {.part = part,
                           .anchor = {align, 0.5f},
                           .align = align,
                           .overflow = HudWords::Overflow::Shrink,
                           .size = style_.textSize,
                           .color = ink});
  };
  if (shown.value().empty() && !shown.adjustable())
    return add(shown.label(), partOf(row, 0, 1, kMenuMargin, -kMenuMargin), 0.5f);
  add(shown.label(), partOf(row, 0, kMenuValueStart, kMenuMargin, -kMenuMargin / 2), 0);
  const HudPart value = partOf(row, kMenuValueStart, 1, 0, -kMenuMargin);
  if (!shown.adjustable()) return add(shown.value(), value, 1);
  add("‹", value, 0);
  add(shown.value(), partOf(row, kMenuValueStart, 1, kMenuArrowWidth, -kMenuMargin - kMenuArrowWidth), 0.5f);
  add("›", value, 1);
}

void MenuRows::describeScrollBar(HudRecord& record) const {
  const auto add = [&](int from, int to, Color color) {
    const Vec2 shares = Vec2(from, to) / static_cast<float>(count());
    const HudPart part{
        {1, shares.x}, {1, shares.y}, {kMenuScrollBarGap, 0}, {kMenuScrollBarGap + kMenuScrollBarWidth, 0}};
    record.shapes.push_back({.part = part, .color = color, .radius = kMenuScrollBarWidth});
  };
  add(0, count(), style_.rowColor);
  add(first_, first_ + showing_, style_.textColor);
}

}  // namespace tercet::detail
