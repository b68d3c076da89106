#include "debugger/scene/create_menu.h"

#include <tercet/reflect/class_view.h>

#include <algorithm>

#include "assets/find_asset.h"
#include "core/files.h"
#include "core/text.h"
#include "debugger/asset_files.h"
#include "debugger/scene/picking.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

using CreateKind = edit::Create::Kind;

constexpr float kNearestCreation = 1, kCreationDistance = 8, kFarthestCreation = 200;  // metres

const char* headingOf(CreateKind kind) {
  return kind == CreateKind::Shape ? "Shapes" : kind == CreateKind::Class ? "Classes" : "Models";
}

Vec3 placeInView(DebugContext& context, float clearance) {
  const SceneView& view = context.view;
  Ray ray = view.screenToRay(view.corner() + view.size() * 0.5f);
  ray.origin = ray.at(kNearestCreation);  // past a crosshair or a held weapon
  const std::optional<Pick> hit = pickMesh(context.world, view, ray);
  if (!hit || hit->distance > kFarthestCreation) return ray.at(kCreationDistance);
  return ray.at(hit->distance) + hit->normal * clearance;
}

}  // namespace

void CreateMenu::open(Ref<Spatial> parent) {
  opens_ = true;
  parent_ = idOf(parent);
}

void CreateMenu::draw(DebugContext& context) {
  if (std::exchange(opens_, false)) {
    ImGui::OpenPopup("create");
    filter_.clear();
    listChoices(context.world);
  }
  ImGui::SetNextWindowSize({ui::px(270), std::min(ui::px(420), ImGui::GetIO().DisplaySize.y * 0.9f)});
  if (!ImGui::BeginPopup("create", ImGuiWindowFlags_NoMove)) return;
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered =
      ui::textField("##kind", filter_, "A shape, a class or a file", ImGuiInputTextFlags_EnterReturnsTrue);
  const Choice typed{CreateKind::Model, std::string(trimmed(filter_))};
  const Choice* chosen = drawChoices(entered && !typed.what.empty());
  if (!chosen && entered && !typed.what.empty()) chosen = &typed;
  if (chosen) {
    create(context, *chosen);
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void CreateMenu::listChoices(const World& world) {
  choices_.clear();
  for (const char* shape : {"box", "sphere", "plane", "cylinder", "capsule"})
    choices_.push_back({CreateKind::Shape, shape});
  for (const bool builtIn : {false, true}) {
    for (const ClassView* view : allClasses()) {
      if (view->spawnable() && view->builtIn() == builtIn)
        choices_.push_back({CreateKind::Class, view->name(), view->help()});
    }
  }
  const auto isModel = [](const std::filesystem::path& file) { return isModelFile(file); };
  for (const std::string& file : filesUnder(world.assetRoot(), isModel)) choices_.push_back({CreateKind::Model, file});
}

// A choice that is named in full comes before the first that merely matches.
const CreateMenu::Choice* CreateMenu::drawChoices(bool takesFirst) {
  const std::string wanted = folded(trimmed(filter_));
  const Choice *chosen = nullptr, *last = nullptr;
  ImGui::BeginChild("choices");
  for (const Choice& choice : choices_) {
    const std::string name = folded(choice.what);
    if (name.find(wanted) == std::string::npos) continue;
    if (!last || last->kind != choice.kind) ui::text(headingOf(choice.kind), ui::kDim);
    ImGui::PushID(static_cast<int>(choice.kind));
    ImGui::Indent();
    if (ui::selectable(choice.what) || (takesFirst && (!last || name == wanted))) chosen = &choice;
    ui::tooltip(choice.help);
    ImGui::Unindent();
    ImGui::PopID();
    last = &choice;
  }
  if (!last) ui::wrappedText("Enter loads a model or a level of that name.", ui::kDim);
  ImGui::EndChild();
  return chosen;
}

void CreateMenu::create(DebugContext& context, const Choice& choice) const {
  const bool isFile = choice.kind == CreateKind::Model;
  const float clearance = isFile ? 0 : choice.what == "plane" ? 0.01f : 0.5f;
  const edit::Create command{.kind = choice.kind,
                             .what = choice.what,
                             .name = isFile ? toUtf8(fromUtf8(choice.what).stem()) : choice.what,
                             .parent = parent_,
                             .position = parent_.empty() ? placeInView(context, clearance) : Vec3(0)};
  if (const std::optional<EditOutcome> outcome = context.submit(command)) context.selection.select(outcome->made);
}

}  // namespace tercet::detail
