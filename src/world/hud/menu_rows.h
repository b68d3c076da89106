#pragma once

#include <tercet/world/hud_menu.h>

#include <optional>

namespace tercet::detail {

struct HudPart;

// A menu's items as they are laid out at this moment: for drawing, and for finding what the mouse is on.
class MenuRows {
 public:
  struct Hit {
    int item;  // its index
    int step;  // -1 on an adjustable item's left arrow, and otherwise 1
  };

  explicit MenuRows(const HudMenu& menu);

  Vec2 size() const;
  void describe(HudRecord& record) const;

  // Indices are into HudMenu::items(), and are -1 for none.
  int selected() const { return selected_ < 0 ? -1 : rowAt(selected_).index; }
  HudMenuItem& item(int index) const { return *items_[static_cast<std::size_t>(index)]; }

  // The next that can be chosen, upwards (-1) or downwards (1).
  int beside(int step, bool wraps) const;

  // `point` is in units from the menu's corner. It finds only what can be chosen.
  std::optional<Hit> hit(Vec2 point) const;

  // The first of the rows that show.
  int firstRow() const { return first_; }

 private:
  struct Row {
    const HudMenuItem* item;
    int index;
  };

  int count() const { return static_cast<int>(rows_.size()); }
  const Row& rowAt(int row) const { return rows_[static_cast<std::size_t>(row)]; }
  float top(int row) const { return static_cast<float>(row - first_) * (style_.rowHeight + style_.gap); }
  HudPart partOf(int row, float from, float to, float fromOffset, float toOffset) const;
  void describeRow(int row, HudRecord& record) const;
  void describeScrollBar(HudRecord& record) const;

  const MenuStyle& style_;
  float width_;
  bool enabled_;
  std::vector<Ref<HudMenuItem>> items_;
  std::vector<Row> rows_;                        // the visible items
  int selected_ = -1, first_ = 0, showing_ = 0;  // rows
};

}  // namespace tercet::detail
