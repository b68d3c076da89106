#include "debugger/shell/help.h"

#include <span>

#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

struct HelpLine {
  const char* keys;  // null for a heading
  const char* meaning;
};

constexpr HelpLine kEditingHelp[] = {
    {nullptr, "Objects"},
    {"Click", "Select; with Ctrl, select more"},
    {"W, E, R", "Move, turn, scale"},
    {"X", "World or local axes"},
    {"Ctrl + drag", "Snap"},
    {"Esc", "Cancel the drag, or deselect"},
    {"Shift+A", "Create"},
    {"Ctrl+D", "Duplicate"},
    {"H", "Hide or show"},
    {"Del", "Delete"},
    {"Ctrl+Z, Ctrl+Y", "Undo, redo"},
    {"Ctrl+S", "Save as a level"},
    {nullptr, "Scene tree"},
    {"Ctrl+F", "Search; try class:light"},
    {"Arrows", "Walk and unfold"},
    {"Drag a row", "Give it another parent"},
};

constexpr HelpLine kLookingHelp[] = {
    {nullptr, "Camera"},
    {"Right drag", "Look; W A S D Q E fly, Shift hurries"},
    {"Middle drag", "Slide"},
    {"Alt + drag", "Orbit"},
    {"Wheel", "Go closer; while flying, set the speed"},
    {"F", "Frame the selection"},
    {"C", "The game's camera or the free one"},
    {nullptr, "Time"},
    {"Space", "Pause or play"},
    {", and .", "One tick back or on"},
    {"[ and ]", "Slower, faster"},
    {nullptr, "Window"},
    {"F1", "Close the debugger"},
    {"F2", "Control the game"},
    {"F3", "Hide the panels"},
    {"Ctrl+=, Ctrl+-", "Larger, smaller"},
};

void drawHelpColumn(std::span<const HelpLine> lines) {
  ImGui::BeginGroup();
  for (const HelpLine& line : lines) {
    if (!line.keys) {
      if (&line != lines.data()) ImGui::Dummy({1, ui::px(6)});
      ui::heading(line.meaning);
      continue;
    }
    ui::text(line.keys, ui::kAccent);
    ImGui::SameLine(ui::px(108));
    ui::text(line.meaning);
  }
  ImGui::EndGroup();
}

}  // namespace

void drawHelp(bool opens) {
  if (opens) ImGui::OpenPopup("help");
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.45f});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::px(24), ui::px(20)});
  if (ImGui::BeginPopup("help")) {
    drawHelpColumn(kEditingHelp);
    ui::mark("help");
    ImGui::SameLine(0, ui::px(36));
    drawHelpColumn(kLookingHelp);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
}

}  // namespace tercet::detail
