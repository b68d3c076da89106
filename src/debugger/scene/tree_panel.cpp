#include "debugger/scene/tree_panel.h"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "debugger/scene/actions.h"
#include "debugger/scene/slots.h"
#include "debugger/shell/ui_context.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

constexpr float kIndentPoints = 14, kColumnPoints = 20;
constexpr float kRowsPerNotch = 3, kRowsPerSecondAtEdge = 20;
constexpr int kDeepestIndent = 8;

float treeRowHeight() { return std::floor(ui::px(21)); }

ImU32 iconColorOf(std::string_view icon) {
  if (icon == ui::icon::kLight) return ui::kWarning;
  if (icon == ui::icon::kCamera) return ui::kSeries[4];
  if (icon == ui::icon::kLogic) return ui::kGood;
  return icon == ui::icon::kMesh ? ui::rgb(0x7fa8e6) : ui::kDim;
}

// What tells it from others with the same title: in a list its parent, and in the tree its kind.
std::string noteOn(const Spatial& object, bool inList) {
  if (inList && object.parent()->parent()) return "in " + ui::titleOf(*object.parent());
  const std::string kind = ui::kindOf(object);
  return object.name().empty() || kind == "object" || kind == object.name() ? "" : kind;
}

// Its icon, its title and, where there is room, the note.
void paintRowLabel(const Spatial& object, const std::string& note, Vec2 place, float right) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::string title = ui::titleOf(object);
  const std::string_view line = std::string_view(title).substr(0, std::min<std::size_t>(title.find('\n'), 200));
  const char* icon = ui::iconOf(object);
  ui::needGlyphs(line);
  list.PushClipRect(ui::toIm(place - ui::px(4)), {right, place.y + treeRowHeight()}, true);
  list.AddText(ui::toIm(place), object.visible() ? iconColorOf(icon) : ui::kFaint, icon);
  place.x += ui::px(kColumnPoints);
  const ImU32 color = !object.visible() ? ui::kFaint : object.name().empty() ? ui::rgb(0xaab1bf) : ui::kText;
  list.AddText(ui::toIm(place), color, line.data(), line.data() + line.size());
  place.x += ImGui::CalcTextSize(line.data(), line.data() + line.size()).x + ui::px(8);
  ui::needGlyphs(note);
  if (place.x + ImGui::CalcTextSize(note.c_str()).x < right)
    list.AddText(ui::toIm(place), ui::rgb(0x6c7486), note.c_str());
  list.PopClipRect();
}

// Where the parts of a row begin, in pixels, and which of them the mouse is above or below.
struct RowColumns {
  RowColumns(const TreeRows::Row& row, Vec2 corner, Vec2 size)
      : min(corner),
        max(corner + size),
        arrow(corner.x + std::floor(ui::px(kIndentPoints) * static_cast<float>(row.depth))),
        label(arrow + ui::px(kColumnPoints - 2)),
        eye(max.x - ui::px(kColumnPoints)),
        onArrow(row.hasChildren && ImGui::GetMousePos().x < label),
        onEye(ImGui::GetMousePos().x >= eye) {}

  Vec2 min, max;
  float arrow, label, eye;
  bool onArrow, onEye;
};

void paintRow(const TreeRows::Row& row, const RowColumns& columns, bool hovered, bool selected) {
  const Spatial& object = *row.object;
  const float textTop = columns.min.y + std::floor((treeRowHeight() - ImGui::GetFontSize()) / 2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (selected || hovered) {
    list.AddRectFilled(ui::toIm(columns.min), ui::toIm(columns.max),
                       selected ? ui::withAlpha(ui::kAccent, 70) : ui::kField, ui::px(3));
  }
  if (row.hasChildren) {
    ImGui::RenderArrow(&list, {columns.arrow + ui::px(2), textTop + ui::px(3)},
                       hovered && columns.onArrow ? ui::kText : ui::kDim, row.unfolded ? ImGuiDir_Down : ImGuiDir_Right,
                       0.6f);
  }
  const bool showsEye = hovered || !object.visible();
  paintRowLabel(object, noteOn(object, row.depth < 0), {columns.label, textTop},
                showsEye ? columns.eye : columns.max.x);
  if (showsEye) {
    list.AddText({columns.eye, textTop}, hovered && columns.onEye ? ui::kText : ui::kDim,
                 object.visible() ? ui::icon::kShown : ui::icon::kHidden);
  }
}

}  // namespace

void TreePanel::begin(DebugContext& context) {
  rows_.enter(sceneGraphOf(context.world));
  search_.setQuery(query_);
}

void TreePanel::end(DebugContext& /*context*/) {
  rows_.leave();
  search_ = {};
}

void TreePanel::draw(DebugContext& context) {
  drawSearchField();
  search_.active() ? drawResults(context) : drawTree(context);
  if (std::exchange(opensMenu_, false)) ImGui::OpenPopup("object");
  if (!ImGui::BeginPopup("object")) return;
  if (drawObjectMenu(context)) createMenu_.open(context.selection.primary());
  ImGui::EndPopup();
}

void TreePanel::drawSearchField() {
  if (ui::shortcut(Key::F, ImGuiKeyModFlags_Ctrl)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(query_.empty() ? -FLT_MIN : -ImGui::GetFrameHeight() - ui::px(2));
  bool changed =
      ui::textField("##search", query_, "\uf002  Search by name or class", ImGuiInputTextFlags_AutoSelectAll);
  if (!query_.empty()) {
    ImGui::SameLine(0, ui::px(2));
    if (ui::iconButton(ui::icon::kRemove, "Back to the tree")) {
      query_.clear();
      changed = true;
    }
  }
  if (changed) search_.setQuery(query_);
}

void TreePanel::drawResults(DebugContext& context) {
  search_.advance(sceneGraphOf(context.world));
  const std::span<const Ref<Spatial>> results = search_.results();
  std::string summary = ui::withCommas(search_.matchCount()) + " found";
  if (!search_.complete()) {
    summary += fmt::format(" in the first {:.0f}%", 100 * search_.progress());
  } else if (results.size() < search_.matchCount()) {
    summary += fmt::format(", {} listed", ui::withCommas(results.size()));
  }
  ui::text(summary, ui::kDim);

  ImGui::BeginChild("results");
  const float width = ImGui::GetContentRegionAvail().x;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(results.size()), treeRowHeight());
  while (clipper.Step()) {
    const Vec2 first = ui::fromIm(ImGui::GetCursorScreenPos());
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      const Vec2 corner = first + Vec2(0, treeRowHeight() * static_cast<float>(index - clipper.DisplayStart));
      drawRow(context, {results[static_cast<std::size_t>(index)], -1}, corner, width);
    }
  }
  ImGui::EndChild();
}

void TreePanel::drawTree(DebugContext& context) {
  ImGui::BeginChild("rows", {0, 0}, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const Vec2 corner = ui::fromIm(ImGui::GetWindowPos()), size = ui::fromIm(ImGui::GetWindowSize());
  const auto room = static_cast<std::size_t>(std::max(size.y / treeRowHeight() - 1, 1.0f));
  readKeys(context);
  scrollWithMouse(corner, size);
  const Ref<Spatial> chosen = context.selection.primary();
  if (!rows_.laidOut()) rows_.layOut(room);
  if (std::exchange(revealed_, context.selection.version()) != context.selection.version() && chosen)
    rows_.reveal(*chosen);

  const std::span<const TreeRows::Row> rows = rows_.layOut(room);
  const float barWidth = rows_.rowCount() > room ? ImGui::GetStyle().ScrollbarSize : 0;
  int shallowest = INT_MAX;
  for (const TreeRows::Row& row : rows) shallowest = std::min(shallowest, row.depth);
  Vec2 next = corner;
  for (TreeRows::Row row : rows) {
    row.depth = std::min(row.depth - std::max(shallowest - 2, 0), kDeepestIndent);
    drawRow(context, row, next, size.x - barWidth);
    next.y += treeRowHeight();
  }

  // What is dropped below the last row goes to the top level.
  const Vec2 rest(size.x - barWidth, corner.y + size.y - next.y);
  if (rest.x >= 1 && rest.y >= 1) {
    ImGui::SetCursorScreenPos(ui::toIm(next));
    if (ImGui::InvisibleButton("rest", ui::toIm(rest))) context.selection.clear();
    ui::mark("below the rows");
    takeDrop(context, context.world.root(), next, rest);
  }
  if (barWidth > 0) drawScrollBar({corner.x + size.x - barWidth, corner.y}, {barWidth, size.y}, room);
  ImGui::EndChild();
}

void TreePanel::drawScrollBar(Vec2 corner, Vec2 size, std::size_t room) {
  const auto last = static_cast<float>(rows_.rowCount() - room);
  const float length =
      std::min(std::max(size.y * static_cast<float>(room) / (last + static_cast<float>(room)), ui::px(24)), size.y);
  const float travel = std::max(size.y - length, 1.0f);
  ImGui::SetCursorScreenPos(ui::toIm(corner));
  ImGui::InvisibleButton("scroll", ui::toIm(glm::max(size, Vec2(1))));
  ui::mark("tree scroll bar");

  float top = std::min(static_cast<float>(rows_.topRow()) / last, 1.0f) * travel;
  const float mouse = ImGui::GetMousePos().y - corner.y;
  if (ImGui::IsItemActivated()) heldAt_ = mouse >= top && mouse <= top + length ? mouse - top : length / 2;
  if (ImGui::IsItemActive()) {
    top = std::clamp(mouse - heldAt_, 0.0f, travel);
    rows_.scrollTo(static_cast<std::size_t>(std::round(top / travel * last)));
  }
  const ImU32 color = ImGui::IsItemActive() ? ui::kDim : ImGui::IsItemHovered() ? ui::kFaint : ui::kRaised;
  ImGui::GetWindowDrawList()->AddRectFilled({corner.x + ui::px(4), corner.y + top},
                                            {corner.x + size.x, corner.y + top + length}, color, size.x);
}

// A depth of -1 is a search result.
void TreePanel::drawRow(DebugContext& context, const TreeRows::Row& row, Vec2 corner, float width) {
  const Ref<Spatial> object = row.object;
  if (!object || width < 1) return;
  const Vec2 size(width, treeRowHeight());
  ImGui::SetCursorScreenPos(ui::toIm(corner));
  ImGui::PushID(static_cast<int>(SceneGraph::slotOf(*object)));
  const bool clicked = ImGui::InvisibleButton("row", ui::toIm(size)) && !ImGui::GetDragDropPayload();
  const bool hovered = ImGui::IsItemHovered(), selected = context.selection.contains(object);
  const RowColumns columns(row, corner, size);
  paintRow(row, columns, hovered, selected);
  if (!object->name().empty()) ui::mark("row " + object->name());
  if (row.depth < 0 && hovered) ui::tooltip(object->path());

  if (clicked && columns.onArrow) {
    rows_.setUnfolded(*object, !row.unfolded);
  } else if (clicked && columns.onEye) {
    context.submit(edit::SetProperty{idOf(object), "visible", !object->visible()});
  } else if (clicked) {
    ImGui::GetIO().KeyCtrl ? context.selection.toggle(object) : context.selection.select(object);
  }
  if (hovered && !columns.onArrow && !columns.onEye && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    context.view.requestFraming();
  if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    if (!selected) context.selection.select(object);
    opensMenu_ = true;
  }
  ui::offerObject(object);
  takeDrop(context, object, corner, size);
  ImGui::PopID();
}

// On a row it becomes a child, and on the row's top edge the sibling before.
void TreePanel::takeDrop(DebugContext& context, Ref<Spatial> target, Vec2 corner, Vec2 size) {
  const Ref<Spatial> dragged = UiContext::current().dragged;
  if (!dragged || !target || !ImGui::BeginDragDropTarget()) return;
  const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(nullptr, ImGuiDragDropFlags_AcceptPeekOnly);
  ImGui::EndDragDropTarget();
  if (!payload || !payload->IsDataType(ui::kObjectPayload)) return;

  const bool before = target->parent() && ImGui::GetMousePos().y < corner.y + size.y / 4;
  ImGui::GetWindowDrawList()->AddRect(ui::toIm(corner), ui::toIm(corner + Vec2(size.x, before ? ui::px(2) : size.y)),
                                      ui::kSelected, before ? 0 : ui::px(3));
  if (!payload->IsDelivery()) return;
  const std::vector<Ref<Spatial>> moved =
      context.selection.contains(dragged) ? context.selection.tops() : std::vector{dragged};
  if (before) return reparentObjects(context, moved, target->parent(), target);
  reparentObjects(context, moved, target);
  rows_.setUnfolded(*target, true);
}

void TreePanel::readKeys(DebugContext& context) {
  const Ref<Spatial> chosen = context.selection.primary();
  if (!chosen) return;
  const auto go = [&](Ref<Spatial> object) {
    if (object && object->parent()) context.selection.select(object);
  };
  if (ui::repeatingShortcut(Key::Up)) go(rows_.neighbour(*chosen, false));
  if (ui::repeatingShortcut(Key::Down)) go(rows_.neighbour(*chosen, true));
  if (ui::shortcut(Key::Right)) rows_.setUnfolded(*chosen, true);
  if (ui::shortcut(Key::Left)) {
    rows_.isUnfolded(SceneGraph::slotOf(*chosen)) ? rows_.setUnfolded(*chosen, false) : go(chosen->parent());
  }
}

void TreePanel::scrollWithMouse(Vec2 corner, Vec2 size) {
  if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
  const ImGuiIO& io = ImGui::GetIO();
  scrollLeft_ -= std::clamp(io.MouseWheel, -1000.0f, 1000.0f) * kRowsPerNotch;
  if (ImGui::GetDragDropPayload()) {
    const float y = io.MousePos.y - corner.y, edge = treeRowHeight() / 2;
    scrollLeft_ += (y < edge ? -1.0f : y > size.y - edge ? 1.0f : 0.0f) * kRowsPerSecondAtEdge * io.DeltaTime;
  }
  const float whole = std::trunc(scrollLeft_);
  scrollLeft_ -= whole;
  if (whole != 0) rows_.scrollBy(static_cast<int>(whole));
}

}  // namespace tercet::detail
