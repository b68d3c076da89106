#include <fmt/core.h>

#include <algorithm>

#include "debugger/inspector/sections.h"
#include "debugger/widgets.h"
#include "levels/spare_world.h"

namespace tercet::detail {
namespace {

bool fireButton(const InputView& input) {
  const bool pressed = ui::button(input.name);
  ui::mark("fire:" + input.name);
  ui::tooltip(input.help);
  return pressed;
}

// Those that every object has are folded away, but for the few that need no value and no animation.
bool isFoldedInput(const InputView& input) {
  return isPlainClass(*input.owner) && (input.type.kind != ValueKind::None || input.owner->base());
}

// As many to a line as fit. A class's own come before its bases'.
void drawPlainInputs(Inspection& inspection, bool folded) {
  std::vector<const InputView*> inputs;
  const ClassView& objectClass = classOf(*inspection.object);
  for (const ClassView* owner = &objectClass; owner; owner = owner->base()) {
    for (const InputView& input : objectClass.inputs()) {
      if (input.owner == owner && input.type.kind == ValueKind::None && isFoldedInput(input) == folded)
        inputs.push_back(&input);
    }
  }
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x, gap = ui::px(4);
  for (const InputView* input : inputs) {
    const float width = ImGui::CalcTextSize(input->name.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
    if (input != inputs[0] && ImGui::GetItemRectMax().x + gap + width <= right) ImGui::SameLine(0, gap);
    if (fireButton(*input)) inspection.command = edit::Fire{inspection.id, input->name};
  }
}

}  // namespace

void InputSection::drawRow(Inspection& inspection, const InputView& input) {
  EditValue& draft = drafts_.try_emplace(&input, firstValueOf(input.type)).first->second;
  ImGui::PushID(&input);
  const float column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x * 0.42f;
  if (fireButton(input)) inspection.command = edit::Fire{inspection.id, input.name, draft};
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(column, ImGui::GetCursorPosX()));
  ImGui::SetNextItemWidth(-FLT_MIN);
  inspection.fields.drawDraft(inspection.context, input, draft);
  ImGui::PopID();
}

void InputSection::draw(Inspection& inspection) {
  if (!ui::section("Inputs")) return;
  const auto drawRows = [&](bool folded) {
    drawPlainInputs(inspection, folded);
    for (const InputView& input : classOf(*inspection.object).inputs()) {
      if (input.type.kind != ValueKind::None && isFoldedInput(input) == folded) drawRow(inspection, input);
    }
  };
  drawRows(false);
  ImGui::PushStyleColor(ImGuiCol_Text, ui::kDim);
  const bool open = ImGui::TreeNodeEx("Other inputs", ImGuiTreeNodeFlags_NoTreePushOnOpen);
  ImGui::PopStyleColor();
  ui::mark("Other inputs");
  if (open) drawRows(true);
}

}  // namespace tercet::detail
