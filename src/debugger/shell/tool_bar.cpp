// The part of Shell that offers its commands, as buttons and as keys.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "debugger/scene/actions.h"
#include "debugger/shell/shell.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

bool tool(const char* glyph, const char* tip, bool lit = false, bool enabled = true) {
  const bool pressed = ui::iconButton(glyph, tip, lit, enabled);
  ImGui::SameLine(0, ui::px(2));
  return pressed;
}

bool namedTool(const char* glyph, const char* name, const char* tip, bool lit = false) {
  ImGui::PushID(tip);
  ImGui::PushStyleColor(ImGuiCol_Button, lit ? ui::withAlpha(ui::kAccent, 70) : 0);
  const bool pressed = ui::button(fmt::format("{}  {}", glyph, name));
  ImGui::PopStyleColor();
  ImGui::PopID();
  ui::mark(name);
  ui::tooltip(tip);
  ImGui::SameLine(0, ui::px(2));
  return pressed;
}

void divider() {
  const Vec2 at = glm::floor(ui::fromIm(ImGui::GetCursorScreenPos()) + Vec2(ui::px(6), ui::px(3)));
  ImGui::GetWindowDrawList()->AddLine(ui::toIm(at), {at.x, at.y + ImGui::GetFrameHeight() - ui::px(6)}, ui::kRaised);
  ImGui::Dummy({ui::px(12), 1});
  ImGui::SameLine(0, ui::px(2));
}

bool historyTool(const char* glyph, const char* verb, const char* keys, const std::string& step) {
  const std::string tip = fmt::format("{}{}{} ({})", verb, step.empty() ? "" : ": ", step, keys);
  return tool(glyph, tip.c_str(), false, !step.empty());
}

void drawSnapSteps(HandleSettings& settings) {
  if (!ImGui::BeginPopup("steps")) return;
  constexpr ImGuiSliderFlags kFlags = ImGuiSliderFlags_AlwaysClamp;
  ui::heading("Snap to");
  ImGui::PushItemWidth(ui::px(90));
  ImGui::DragFloat("Move", &settings.moveStep, 0.01f, 0.001f, 100, "%.3g m", kFlags);
  ImGui::DragFloat("Turn", &settings.turnStep, 0.2f, 0.1f, 180, "%.3g\u00b0", kFlags);
  ImGui::DragFloat("Scale", &settings.scaleStep, 0.005f, 0.001f, 10, "%.3g", kFlags);
  ImGui::PopItemWidth();
  ImGui::EndPopup();
}

void drawHandleTools(HandleSettings& settings) {
  if (tool(ui::icon::kMove, "Move (W)", settings.mode == HandleMode::Move)) settings.mode = HandleMode::Move;
  if (tool(ui::icon::kTurn, "Turn (E)", settings.mode == HandleMode::Turn)) settings.mode = HandleMode::Turn;
  if (tool(ui::icon::kScale, "Scale (R)", settings.mode == HandleMode::Scale)) settings.mode = HandleMode::Scale;
  divider();
  settings.local ^= namedTool(settings.local ? ui::icon::kMesh : ui::icon::kWorld, settings.local ? "Local" : "World",
                              "The handles' axes: the world's or the object's own (X)");
  settings.snaps ^= tool(ui::icon::kSnap, "Snap (or hold Ctrl)", settings.snaps);
  if (tool(ui::icon::kUnfolded, "Snapping steps")) ImGui::OpenPopup("steps");
  drawSnapSteps(settings);
}

void drawObjectTools(DebugContext& context) {
  const bool any = static_cast<bool>(context.selection.primary());
  if (tool(ui::icon::kCopy, "Duplicate (Ctrl+D)", false, any)) duplicateSelection(context);
  if (tool(ui::icon::kHidden, "Hide or show (H)", false, any)) toggleSelectionHidden(context);
  if (tool(ui::icon::kDelete, "Delete (Del)", false, any)) deleteSelection(context);
}

}  // namespace

void Shell::drawToolBar(DebugContext& context) {
  if (namedTool(ui::icon::kSave, "Save", "Save as a level (Ctrl+Shift+S; Ctrl+S saves again)")) saving_.open();
  if (historyTool(ui::icon::kUndo, "Undo", "Ctrl+Z", context.editor.undoLabel())) undoEdit(context);
  if (historyTool(ui::icon::kRedo, "Redo", "Ctrl+Y", context.editor.redoLabel())) redoEdit(context);
  divider();
  if (namedTool(ui::icon::kAdd, "Create", "Create an object in the middle of the view (Shift+A)"))
    scene_.createMenu().open();
  drawObjectTools(context);
  divider();
  drawHandleTools(scene_.handleSettings());
  divider();

  const bool isFree = scene_.camera().isFree();
  if (namedTool(ui::icon::kFly, "Free camera", "Look around without moving the game's camera (C)", isFree))
    scene_.camera().setFree(!isFree, context);
  if (tool(ui::icon::kTarget, "Frame the selection (F)", false, static_cast<bool>(selection_.primary())))
    view_.requestFraming();
  if (namedTool(ui::icon::kGamepad, "Control game", "Give the keys and the mouse to the game (F2)", router_.playing()))
    router_.setPlaying(!router_.playing());
  drawToolBarEnd(context);
}

void Shell::drawToolBarEnd(DebugContext& context) {
  const std::string count = fmt::format("{} objects", ui::withCommas(context.world.objectCount()));
  const float buttons = 3 * (ImGui::GetFrameHeight() + ui::px(2));
  const float textWidth = ImGui::CalcTextSize(count.c_str()).x + ui::px(14);
  const float room = ImGui::GetContentRegionAvail().x - buttons;
  const bool showsCount = room > textWidth;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor(std::max(showsCount ? room - textWidth : room, 0.0f)));
  if (showsCount) {
    ui::text(count, ui::kDim);
    ImGui::SameLine(0, ui::px(14));
  }
  layout_.showsDocks ^= tool(ui::icon::kPanels, "Show the panels (F3)", layout_.showsDocks);
  wantsHelp_ |= tool(ui::icon::kHelp, "Keys and mouse (?)");
  if (tool(ui::icon::kRemove, "Close the debugger (F1)")) router_.setOpen(false);
}

void Shell::readShortcuts(DebugContext& context) {
  constexpr ImGuiKeyModFlags kCtrl = ImGuiKeyModFlags_Ctrl, kShift = ImGuiKeyModFlags_Shift;
  HandleSettings& handles = scene_.handleSettings();
  if (ui::shortcut(Key::W)) handles.mode = HandleMode::Move;
  if (ui::shortcut(Key::E)) handles.mode = HandleMode::Turn;
  if (ui::shortcut(Key::R)) handles.mode = HandleMode::Scale;
  handles.local ^= ui::shortcut(Key::X);

  if (ui::shortcut(Key::Z, kCtrl)) undoEdit(context);
  if (ui::shortcut(Key::Y, kCtrl) || ui::shortcut(Key::Z, kCtrl | kShift)) redoEdit(context);
  if (ui::shortcut(Key::D, kCtrl)) duplicateSelection(context);
  if (ui::shortcut(Key::Delete)) deleteSelection(context);
  if (ui::shortcut(Key::H)) toggleSelectionHidden(context);
  if (ui::shortcut(Key::A, kShift)) scene_.createMenu().open();
  if (ui::shortcut(Key::S, kCtrl)) saving_.saveAgain(context);
  if (ui::shortcut(Key::S, kCtrl | kShift)) saving_.open();
  if (ui::shortcut(Key::Escape)) selection_.clear();

  if (ui::shortcut(Key::C)) scene_.camera().setFree(!scene_.camera().isFree(), context);
  if (ui::shortcut(Key::F)) view_.requestFraming();
  layout_.showsDocks ^= ui::shortcut(Key::F3);
  wantsHelp_ |= ui::shortcut(Key::Slash, kShift);
  if (ui::shortcut(Key::Equals, kCtrl)) layout_.zoom(1);
  if (ui::shortcut(Key::Minus, kCtrl)) layout_.zoom(-1);
}

}  // namespace tercet::detail
