#include "debugger/shell/save_dialog.h"

#include <fmt/core.h>
#include <tercet/levels/level.h>

#include "core/files.h"
#include "core/text.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

bool isTaken(const std::filesystem::path& file) {
  std::error_code error;
  return std::filesystem::exists(file, error);
}

}  // namespace

void SaveDialog::saveAgain(DebugContext& context) {
  if (saved_.empty()) return open();
  if (!save(context, saved_, nullptr)) context.status.complain(error_);
}

void SaveDialog::draw(DebugContext& context) {
  if (std::exchange(opens_, false)) {
    ImGui::OpenPopup("save");
    if (name_.empty()) name_ = suggestion(context.world);
    error_.clear();
    selectionOnly_ = false;
  }
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.7f});
  ImGui::SetNextWindowSize({ui::px(460), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::px(18), ui::px(16)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::px(8), ui::px(8)});
  if (ImGui::BeginPopupModal("save", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
    drawFields(context);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

void SaveDialog::drawFields(DebugContext& context) {
  ui::heading("Save as a level");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered = ui::textField("##file", name_, "File name",
                                     ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  const std::filesystem::path file = fileIn(context.world);
  const bool replaces = file != saved_ && isTaken(file);
  ui::wrappedText(toUtf8(file), ui::kDim);

  const Ref<Spatial> chosen = context.selection.primary();
  if (chosen) ImGui::Checkbox("Only the selected object and all below it", &selectionOnly_);
  if (replaces) ui::wrappedText("A file of that name is already there.", ui::kWarning);
  if (!error_.empty()) ui::wrappedText(error_, ui::kError);

  ImGui::BeginDisabled(file.empty());
  const bool confirmed = ui::button(replaces ? "Replace it" : "Save level") || (entered && !replaces && !file.empty());
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ui::button("Cancel") || (confirmed && save(context, file, selectionOnly_ ? chosen : nullptr)))
    ImGui::CloseCurrentPopup();
}

// Beside the level being played, or else among the game's assets if it has any.
std::filesystem::path SaveDialog::folderFor(const World& world) const {
  std::error_code error;
  if (!levelFile_.empty()) return std::filesystem::absolute(fromUtf8(levelFile_), error).parent_path();
  return isTaken(world.assetRoot().folder()) ? world.assetRoot().folder() : std::filesystem::current_path(error);
}

std::filesystem::path SaveDialog::fileIn(const World& world) const {
  const std::string_view name = trimmed(name_);
  if (name.empty()) return {};
  std::filesystem::path file = folderFor(world) / fromUtf8(name);
  if (!hasExtension(file, {".json"})) file += ".json";
  return file.lexically_normal();
}

// Saving would lose the comments and prefabs of a level written by hand, so this never names a file that is there.
std::string SaveDialog::suggestion(const World& world) const {
  const std::string stem = levelFile_.empty() ? "level" : toUtf8(fromUtf8(levelFile_).stem()) + "_edited";
  std::string name = stem + ".json";
  for (int number = 2; isTaken(folderFor(world) / fromUtf8(name)); ++number)
    name = fmt::format("{}_{}.json", stem, number);
  return name;
}

bool SaveDialog::save(DebugContext& context, const std::filesystem::path& file, Ref<Spatial> top) {
  const Result<void> result = top ? saveLevel(top, toUtf8(file)) : saveLevel(context.world, toUtf8(file));
  if (!result) {
    error_ = result.error().message();
    return false;
  }
  if (!top) saved_ = file;
  context.status.say("Saved " + toUtf8(file));
  return true;
}

}  // namespace tercet::detail
