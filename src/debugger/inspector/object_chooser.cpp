#include "debugger/inspector/object_chooser.h"

#include <fmt/core.h>

#include "debugger/widgets.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kMostObjectsListed = 200;

}  // namespace

// Objects with names come first, since a world may hold a million without.
void ObjectChooser::search(World& world, const ValueType& type) {
  const SceneGraph& graph = WorldState::of(world).graph;
  found_.clear();
  for (const bool named : {true, false}) {
    for (std::uint32_t slot = kRootSlot + 1; slot < graph.slotCount() && found_.size() < kMostObjectsListed; ++slot) {
      if (!graph.alive(slot) || graph.names.name(slot).empty() == named) continue;
      Spatial& object = *graph.object(slot);
      if (!ui::mentions(named ? object.name() : classOf(object).name(), filter_)) continue;
      if (!type.lineage || type.lineage->includes(&object)) found_.emplace_back(&object);
    }
  }
}

std::optional<Ref<Spatial>> ObjectChooser::draw(DebugContext& context, const ValueType& type,
                                                const Ref<Spatial>& current) {
  std::optional<Ref<Spatial>> chosen;
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - (current ? ImGui::GetFrameHeight() + gap : 0));
  const std::string shown = current ? fmt::format("{} {}", ui::iconOf(*current), ui::titleOf(*current)) : "none";
  if (ui::beginTextCombo("##object", shown, current ? ui::kText : ui::kDim)) {
    const bool opened = ImGui::IsWindowAppearing();
    if (opened) filter_.clear();
    if (opened) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ui::px(200));
    if (ui::textField("##find object", filter_, "Search") || opened) search(context.world, type);
    if (ui::selectable("none", !current)) chosen.emplace();
    for (const Ref<Spatial>& object : found_) {
      if (!object) continue;
      ImGui::PushID(object.get());
      if (ui::selectable(fmt::format("{} {}", ui::iconOf(*object), ui::titleOf(*object)), object == current))
        chosen = object;
      if (ImGui::IsItemHovered()) ui::tooltip(object->path());
      ImGui::PopID();
    }
    if (found_.size() == kMostObjectsListed) ui::text("Search to see others.", ui::kDim);
    ImGui::EndCombo();
  } else if (const Ref<Spatial> dropped = ui::acceptObject()) {
    chosen = dropped;
  }
  if (!current) return chosen;
  ImGui::SameLine(0, gap);
  if (ui::iconButton(ui::icon::kTarget, "Select it")) context.selection.select(current);
  return chosen;
}

}  // namespace tercet::detail
