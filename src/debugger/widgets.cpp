#include "debugger/widgets.h"

#include <fmt/core.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>
#include <tercet/reflect/class_view.h>
#include <tercet/scene/camera.h>
#include <tercet/world/light.h>

#include <algorithm>
#include <cmath>

#include "assets/asset_sources.h"
#include "core/text.h"
#include "debugger/shell/ui_context.h"
#include "scene/scene_graph.h"

namespace tercet::detail::ui {
namespace {

bool takesShortcuts(ImGuiKeyModFlags modifiers) {
  const ImGuiIO& io = ImGui::GetIO();
  return io.KeyMods == modifiers && !io.WantTextInput && !ImGui::IsAnyMouseDown() &&
         !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void plainText(std::string_view text) {
  needGlyphs(text);
  const char* start = text.empty() ? "" : text.data();
  ImGui::TextUnformatted(start, start + text.size());
}

Vec2 extentOf(std::string_view text) {
  return text.empty() ? Vec2(0, ImGui::GetFontSize())
                      : fromIm(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
}

void paintText(Vec2 place, std::string_view text, ImU32 color) {
  needGlyphs(text);
  if (text.empty()) return;
  ImGui::GetWindowDrawList()->AddText(toIm(glm::floor(place)), ImGui::GetColorU32(color), text.data(),
                                      text.data() + text.size());
}

// ImGui's own ids start again at "###".
void pushTextId(std::string_view text) {
  ImGui::PushID(static_cast<int>(ImHashData(text.data(), text.size()) & 0x7fffffff));
}

}  // namespace

float px(float points) { return points * UiContext::current().scale(); }

void needGlyphs(std::string_view text) { UiContext::current().fonts().need(text); }

void text(std::string_view text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  plainText(text);
  ImGui::PopStyleColor();
}

void wrappedText(std::string_view text, ImU32 color) {
  ImGui::PushTextWrapPos(0);
  ui::text(text, color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
  ImGui::PushFont(UiContext::current().fonts().strong());
  plainText(text);
  ImGui::PopFont();
}

void placeholder(std::string_view text) {
  const Vec2 room = fromIm(ImGui::GetContentRegionAvail());
  const Vec2 margin = glm::max((room - extentOf(text)) * Vec2(0.5f, 0.4f), Vec2(0));
  ImGui::SetCursorPos(toIm(glm::floor(fromIm(ImGui::GetCursorPos()) + margin)));
  wrappedText(text, kDim);
}

void tooltip(std::string_view text) {
  if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(5)});
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(380));
  ui::text(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

// ImGui's own arrow is as tall as the text, so it and the title are drawn here instead.
bool section(const char* title, bool startsOpen) {
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos()) + Vec2(px(2), ImGui::GetStyle().FramePadding.y);
  ImGui::PushStyleColor(ImGuiCol_Header, rgb(0x272b35));
  ImGui::PushStyleColor(ImGuiCol_HeaderHovered, kField);
  ImGui::PushStyleColor(ImGuiCol_Text, 0);
  const bool open = ImGui::CollapsingHeader(title, startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ImGui::PopStyleColor(3);
  mark(title);
  if (!ImGui::IsItemVisible()) return open;
  ImGui::RenderArrow(ImGui::GetWindowDrawList(), toIm(start + Vec2(0, px(3))), kDim,
                     open ? ImGuiDir_Down : ImGuiDir_Right, 0.6f);
  ImGui::PushFont(UiContext::current().fonts().strong());
  paintText(start + Vec2(px(18), 0), {title, static_cast<std::size_t>(ImGui::FindRenderedTextEnd(title) - title)},
            kText);
  ImGui::PopFont();
  return open;
}

bool iconButton(const char* glyph, const char* tip, bool lit, bool enabled) {
  const float side = ImGui::GetFrameHeight();
  ImGui::PushID(tip);
  ImGui::BeginDisabled(!enabled);
  ImGui::PushStyleColor(ImGuiCol_Button, lit ? withAlpha(kAccent, 70) : 0);
  const bool pressed = ImGui::Button("##icon", {side, side});
  ImGui::PopStyleColor();
  const std::string_view face = UiContext::current().fonts().hasIcons() ? glyph : std::string_view(tip).substr(0, 2);
  paintText(fromIm(ImGui::GetItemRectMin()) + (side - extentOf(face)) * 0.5f + Vec2(0.5f, 0), face,
            lit ? rgb(0xa9ccff) : kText);
  ImGui::EndDisabled();
  ImGui::PopID();
  mark(tip);
  tooltip(tip);
  return pressed;
}

bool button(std::string_view text) {
  const Vec2 padding = fromIm(ImGui::GetStyle().FramePadding);
  pushTextId(text);
  const bool pressed = ImGui::Button("##button", toIm(extentOf(text) + 2.0f * padding));
  ImGui::PopID();
  paintText(fromIm(ImGui::GetItemRectMin()) + padding, text, kText);
  mark(text);
  return pressed;
}

bool selectable(std::string_view text, bool selected, ImGuiSelectableFlags flags) {
  const Vec2 start =
      fromIm(ImGui::GetCursorScreenPos()) + Vec2(0, ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset);
  pushTextId(text);
  const bool pressed =
      ImGui::Selectable("##selectable", selected, flags | ImGuiSelectableFlags_SpanAvailWidth, {extentOf(text).x, 0});
  ImGui::PopID();
  paintText(start, text, kText);
  mark(text);
  return pressed;
}

bool textField(const char* id, std::string& value, const char* hint, ImGuiInputTextFlags flags) {
  const bool changed = ImGui::InputTextWithHint(id, hint, &value, flags);
  needGlyphs(value);
  mark(id);
  return changed;
}

bool beginTextCombo(const char* id, std::string_view shown, ImU32 color) {
  const ImVec2 corner = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
  const float height = ImGui::GetFrameHeight(), width = ImGui::CalcItemWidth();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 ink = ImGui::GetColorU32(color);
  ImGui::SetNextWindowSizeConstraints({std::max(width, px(180)), 0}, {px(520), px(380)});
  const bool open = ImGui::BeginCombo(id, "");
  needGlyphs(shown);
  const ImVec4 clip(corner.x, corner.y, corner.x + width - height, corner.y + height);
  if (!shown.empty()) {
    list.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y}, ink, shown.data(),
                 shown.data() + shown.size(), 0, &clip);
  }
  return open;
}

void fieldName(std::string_view name, std::string_view help) {
  const float width = std::floor(std::min(ImGui::GetContentRegionAvail().x * 0.34f, px(150)));
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos()), size(std::max(width, 1.0f), ImGui::GetFrameHeight());
  ImGui::Dummy(toIm(size));
  ImGui::PushClipRect(toIm(start), toIm(start + size), true);
  paintText(start + Vec2(0, ImGui::GetStyle().FramePadding.y), name, rgb(0xaab1bf));
  ImGui::PopClipRect();
  tooltip(help.empty() && extentOf(name).x > width ? name : help);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool mentions(std::string_view text, std::string_view wanted) {
  const auto same = [](char a, char b) { return foldCase(a) == foldCase(b); };
  return wanted.empty() || std::search(text.begin(), text.end(), wanted.begin(), wanted.end(), same) != text.end();
}

std::string shapeTitle(const BaseMesh& mesh) {
  const ModelSource& source = AssetSources::of(mesh.model());
  const auto [first, second, third] = source.measures;
  switch (source.origin) {
    case MeshOrigin::Box: return fmt::format("box {:g} x {:g} x {:g}", first, second, third);
    case MeshOrigin::Sphere: return fmt::format("sphere {:g}", first);
    case MeshOrigin::Plane:
    case MeshOrigin::Cylinder:
    case MeshOrigin::Capsule: return fmt::format("{} {:g} x {:g}", kindOf(mesh), first, second);
    case MeshOrigin::Terrain: return "terrain";
    default: return "";
  }
}

std::string withCommas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string kindOf(const Spatial& object) {
  const std::string& kind = classOf(object).name();
  const auto* geometry = dynamic_cast<const Geometry*>(&object);
  const MeshPtr mesh = geometry && (kind == "object" || kind == "geometry") ? geometry->mesh() : nullptr;
  return mesh ? std::string(kindOf(*mesh)) : kind;
}

std::string_view kindOf(const BaseMesh& mesh) {
  switch (AssetSources::of(mesh.model()).origin) {
    case MeshOrigin::Box: return "box";
    case MeshOrigin::Sphere: return "sphere";
    case MeshOrigin::Plane: return "plane";
    case MeshOrigin::Cylinder: return "cylinder";
    case MeshOrigin::Capsule: return "capsule";
    case MeshOrigin::Terrain: return "terrain";
    default: return mesh.model().name();
  }
}

std::string titleOf(const Spatial& object) {
  if (!object.name().empty()) return object.name();
  const std::uint32_t slot = SceneGraph::slotOf(object);
  return slot == kRootSlot ? "World" : fmt::format("{} {}", kindOf(object), slot);
}

const char* iconOf(const Spatial& object) {
  if (dynamic_cast<const Light*>(&object)) return icon::kLight;
  if (dynamic_cast<const Camera*>(&object)) return icon::kCamera;
  const auto* geometry = dynamic_cast<const Geometry*>(&object);
  if (geometry && geometry->mesh()) return icon::kMesh;
  const ClassView& view = classOf(object);
  const bool plain = !view.base() || !view.base()->base() || view.name() == "geometry" || view.name() == "object";
  return plain && view.builtIn() ? icon::kNode : icon::kLogic;
}

bool objectLink(Ref<Spatial> object) {
  if (!object) {
    text("(gone)", kFaint);
    return false;
  }
  text(fmt::format("{} {}", iconOf(*object), titleOf(*object)), kAccent);
  if (!ImGui::IsItemHovered()) return false;
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddLine({low.x, high.y}, high, kAccent);
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

Ref<Spatial> acceptObject() {
  if (!ImGui::BeginDragDropTarget()) return nullptr;
  Ref<Spatial> object;
  if (ImGui::AcceptDragDropPayload(kObjectPayload)) object = UiContext::current().dragged;
  ImGui::EndDragDropTarget();
  return object;
}

void offerObject(Ref<Spatial> object) {
  if (!object || !ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) return;
  UiContext::current().dragged = object;
  ImGui::SetDragDropPayload(kObjectPayload, nullptr, 0);
  text(fmt::format("{} {}", iconOf(*object), titleOf(*object)));
  ImGui::EndDragDropSource();
}

bool shortcut(Key key, ImGuiKeyModFlags modifiers) {
  return ImGui::IsKeyPressed(static_cast<int>(key), false) && takesShortcuts(modifiers);
}

bool repeatingShortcut(Key key) { return ImGui::IsKeyPressed(static_cast<int>(key), true) && takesShortcuts(0); }

void mark(std::string_view name) {
  if (!ImGui::IsItemVisible()) return;
  UiContext::current().mark(name, (fromIm(ImGui::GetItemRectMin()) + fromIm(ImGui::GetItemRectMax())) * 0.5f);
}

}  // namespace tercet::detail::ui
