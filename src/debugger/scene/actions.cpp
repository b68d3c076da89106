#include "debugger/scene/actions.h"

#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

void selectAll(Selection& selection, std::span<const Ref<Spatial>> objects) {
  selection.clear();
  for (const Ref<Spatial>& object : objects) selection.toggle(object);
}

void stepHistory(DebugContext& context, Command command, const char* verb, const std::string& label) {
  if (label.empty()) return context.status.say(std::string("Nothing to ") + verb);
  context.status.say(std::string(std::holds_alternative<edit::Undo>(command) ? "Undone: " : "Redone: ") + label);
  const std::optional<EditOutcome> outcome = context.submit(std::move(command));
  if (outcome && outcome->made) context.selection.select(outcome->made);
}

bool menuEntry(const char* label, const char* keys, bool enabled = true) {
  const bool chosen = ImGui::MenuItem(label, keys, false, enabled);
  ui::mark(label);
  return chosen;
}

}  // namespace

void undoEdit(DebugContext& context) { stepHistory(context, edit::Undo{}, "undo", context.editor.undoLabel()); }
void redoEdit(DebugContext& context) { stepHistory(context, edit::Redo{}, "redo", context.editor.redoLabel()); }

void duplicateSelection(DebugContext& context) {
  const std::uint32_t gesture = context.editor.newGesture();
  std::vector<Ref<Spatial>> copies;
  for (const Ref<Spatial>& object : context.selection.tops()) {
    if (const auto outcome = context.submit(edit::Duplicate{idOf(object)}, gesture)) copies.push_back(outcome->made);
  }
  if (!copies.empty()) selectAll(context.selection, copies);
}

void deleteSelection(DebugContext& context) {
  const std::uint32_t gesture = context.editor.newGesture();
  for (const Ref<Spatial>& object : context.selection.tops()) context.submit(edit::Delete{idOf(object)}, gesture);
  context.selection.dropDestroyed();
}

void toggleSelectionHidden(DebugContext& context) {
  if (!context.selection.primary()) return;
  const bool visible = !context.selection.primary()->visible();
  const std::uint32_t gesture = context.editor.newGesture();
  for (const Ref<Spatial>& object : context.selection.all()) {
    if (object && object->visible() != visible)
      context.submit(edit::SetProperty{idOf(object), "visible", visible}, gesture);
  }
}

void reparentObjects(DebugContext& context, std::span<const Ref<Spatial>> objects, Ref<Spatial> parent,
                     Ref<Spatial> before) {
  const std::uint32_t gesture = context.editor.newGesture();
  const ObjectId parentId = parent == context.world.root() ? ObjectId{} : idOf(parent);
  for (const Ref<Spatial>& object : objects) {
    if (object != before) context.submit(edit::Reparent{idOf(object), parentId, idOf(before)}, gesture);
  }
}

bool drawObjectMenu(DebugContext& context) {
  const Ref<Spatial> object = context.selection.primary();
  if (!object || !object->parent()) {
    ImGui::CloseCurrentPopup();
    return false;
  }
  const Ref<Node> parent = object->parent();
  const bool nested = parent != context.world.root(), visible = object->visible();
  if (menuEntry("Frame", "F")) context.view.requestFraming();
  if (menuEntry("Select the parent", nullptr, nested)) context.selection.select(parent);
  if (menuEntry("Move to the top level", nullptr, nested))
    reparentObjects(context, context.selection.tops(), context.world.root());
  ImGui::Separator();
  const bool createsChild = menuEntry("Create a child", nullptr, static_cast<bool>(object.as<Node>()));
  if (menuEntry("Duplicate", "Ctrl+D")) duplicateSelection(context);
  if (menuEntry(visible ? "Hide" : "Show", "H")) toggleSelectionHidden(context);
  if (menuEntry("Delete", "Del")) deleteSelection(context);
  return createsChild;
}

}  // namespace tercet::detail
