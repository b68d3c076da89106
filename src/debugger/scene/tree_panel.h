#pragma once

#include <string>

#include "debugger/panel.h"
#include "debugger/scene/create_menu.h"
#include "debugger/scene/tree_rows.h"
#include "debugger/scene/tree_search.h"

namespace tercet::detail {

// The live scene graph as a tree, or the results of a search as a list.
class TreePanel final : public Panel {
 public:
  explicit TreePanel(CreateMenu& createMenu) : Panel("Scene", Dock::Left), createMenu_(createMenu) {}

  void draw(DebugContext& context) override;
  void begin(DebugContext& context) override;
  void end(DebugContext& context) override;

 private:
  void drawSearchField();
  void drawResults(DebugContext& context);
  void drawTree(DebugContext& context);
  void drawScrollBar(Vec2 corner, Vec2 size, std::size_t room);
  void drawRow(DebugContext& context, const TreeRows::Row& row, Vec2 corner, float width);
  void takeDrop(DebugContext& context, Ref<Spatial> target, Vec2 corner, Vec2 size);
  void readKeys(DebugContext& context);
  void scrollWithMouse(Vec2 corner, Vec2 size);

  CreateMenu& createMenu_;
  TreeRows rows_;
  TreeSearch search_;
  std::string query_;
  std::uint64_t revealed_ = 0;  // the version of the selection
  float scrollLeft_ = 0;        // the fraction of a row
  float heldAt_ = 0;            // pixels from the top of the scroll bar's thumb
  bool opensMenu_ = false;
};

}  // namespace tercet::detail
