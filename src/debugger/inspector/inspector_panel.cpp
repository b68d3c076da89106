#include "debugger/inspector/inspector_panel.h"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/inspector/sections.h"
#include "debugger/widgets.h"
#include "levels/spare_world.h"

namespace tercet::detail {
namespace {

class InspectorPanel final : public Panel {
 public:
  InspectorPanel() : Panel("Inspector", Dock::Right) {}

  void draw(DebugContext& context) override {
    edits_.beginFrame();
    const Ref<Spatial> object = context.selection.primary();
    if (!object) return ui::placeholder("Select an object.");
    Inspection inspection{context, fields_, object, idOf(object)};
    drawHead(inspection);
    drawProperties(inspection, "Transform", "tercet.spatial");
    inputs_.draw(inspection);
    for (const ClassView* view = &classOf(*object); !isPlainClass(*view); view = view->base())
      drawProperties(inspection, view->name().c_str(), *view, true);
    if (const Ref<Camera> camera = object.as<Camera>()) drawScreenEffects(inspection, *camera);
    drawProperties(inspection, "Look", "tercet.geometry");
    if (const Ref<Geometry> drawn = object.as<Geometry>()) look_.draw(inspection, *drawn);
    drawProperties(inspection, "Physics and animation", "tercet.object");
    if (inspection.command) submit(context, std::move(*inspection.command));
  }

 private:
  void submit(DebugContext& context, Command command) {
    const auto* fire = std::get_if<edit::Fire>(&command);
    const std::string fired = fire ? fire->input : "";
    if (edits_.submit(context, std::move(command)) && !fired.empty())
      context.status.say(fmt::format("{} is delivered in the next tick", fired));
  }

  static void drawHead(Inspection& inspection) {
    const Spatial& object = *inspection.object;
    ImGui::AlignTextToFramePadding();
    ui::text(ui::iconOf(object), ui::kSelected);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    std::string name = object.name();
    ImGui::PushID(&object);
    if (ui::textField("##name", name, "Name")) inspection.command = edit::Rename{inspection.id, name};
    ImGui::PopID();

    ui::text(classOf(object).name(), ui::kDim);
    ui::tooltip(classOf(object).help());
    if (const Ref<Node> parent = object.parent(); parent && parent->parent()) {
      ImGui::SameLine();
      ui::text("below", ui::kFaint);
      ImGui::SameLine();
      if (ui::objectLink(parent)) inspection.context.selection.select(parent);
    }
    if (const std::size_t count = inspection.context.selection.all().size(); count > 1)
      ui::text(fmt::format("The last of {} that are selected.", count), ui::kFaint);
  }

  static void drawProperties(Inspection& inspection, const char* title, std::string_view className) {
    drawProperties(inspection, title, *findClass(className).value(), className != "tercet.object");
  }

  static void drawProperties(Inspection& inspection, const char* title, const ClassView& owner, bool startsOpen) {
    const std::span<const PropertyView> all = classOf(*inspection.object).properties();
    if (std::ranges::find(all, &owner, &PropertyView::owner) == all.end() || !ui::section(title, startsOpen)) return;
    ImGui::PushID(inspection.object.get());
    for (const PropertyView& property : all) {
      if (property.owner == &owner) drawProperty(inspection, property);
    }
    ImGui::PopID();
  }

  static void drawProperty(Inspection& inspection, const PropertyView& property) {
    ImGui::PushID(&property);
    ui::fieldName(property.name, property.help.empty() ? "" : fmt::format("{}\n{}", property.name, property.help));
    ImGui::BeginDisabled(property.readOnly());
    if (std::optional<EditValue> value =
            inspection.fields.draw(inspection.context, property, property.get(*inspection.object)))
      inspection.command = edit::SetProperty{inspection.id, property.name, std::move(*value)};
    ui::mark("property:" + property.name);
    ImGui::EndDisabled();
    ImGui::PopID();
  }

  WidgetEdits edits_;
  ValueFields fields_;
  InputSection inputs_;
  LookSection look_;
};

}  // namespace

std::unique_ptr<Panel> makeInspectorPanel() { return std::make_unique<InspectorPanel>(); }

}  // namespace tercet::detail
