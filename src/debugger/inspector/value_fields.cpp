#include "debugger/inspector/value_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/srgb.h"
#include "debugger/widgets.h"
#include "edits/edit_values.h"
#include "levels/notation.h"

namespace tercet::detail {
namespace {

template <class T>
std::optional<EditValue> ifChanged(bool changed, const T& value) {
  return changed ? std::optional<EditValue>(value) : std::nullopt;
}

float floatLimit(double limit) { return static_cast<float>(std::clamp(limit, -1e30, 1e30)); }

// Only the part that is dragged changes, so the others do not go through degrees and back.
bool realsField(std::span<float> parts, const ValueType& type) {
  const float unit = type.angle ? glm::degrees(1.0f) : 1, low = floatLimit(type.min), high = floatLimit(type.max);
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x, count = static_cast<float>(parts.size());
  const float width = std::floor((ImGui::CalcItemWidth() - gap * (count - 1)) / count);
  const bool slides = parts.size() == 1 && (high - low) * unit <= 360;
  const char* format = type.angle ? "%.5g\xc2\xb0" : parts.size() == 1 ? "%.6g" : "%.5g";
  constexpr ImGuiSliderFlags kFlags = ImGuiSliderFlags_NoRoundToFormat;
  bool changed = false;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    float shown = parts[i] == 0 ? 0 : parts[i] * unit;
    const float speed = type.angle ? 0.5f : std::max(0.01f, std::abs(shown) * 0.002f);
    if (i > 0) ImGui::SameLine(0, gap);
    if (parts.size() > 1) ImGui::SetNextItemWidth(width);
    ImGui::PushID(static_cast<int>(i));
    if (slides ? ImGui::SliderFloat("##number", &shown, low * unit, high * unit, "%.3g", kFlags)
               : ImGui::DragFloat("##number", &shown, speed, 0, 0, format, kFlags)) {
      parts[i] = std::clamp(shown / unit, low, high);
      changed = true;
    }
    ImGui::PopID();
    if (parts.size() == 1) break;
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + ui::px(3)},
                                              {corner.x + ui::px(2), ImGui::GetItemRectMax().y - ui::px(3)},
                                              ImGui::GetColorU32(ui::kAxis[i]));
  }
  return changed;
}

std::optional<EditValue> choiceField(const ValueType& type, const Value& current) {
  const Result<Value> number = type.convert(current);
  const auto known =
      number ? std::ranges::find(type.choices, number.value().as<std::int64_t>(), &Choice::value) : type.choices.end();
  if (!ui::beginTextCombo("##choice", known == type.choices.end() ? current.text() : known->name, ui::kText))
    return std::nullopt;
  std::optional<EditValue> chosen;
  for (const Choice& choice : type.choices) {
    if (ui::selectable(choice.name, known != type.choices.end() && &choice == &*known)) chosen = choice.value;
  }
  ImGui::EndCombo();
  return chosen;
}

bool holdsLayerBits(const MemberView& member) {
  return member.type.min == 0 && member.type.max == double{kAllLayers} &&
         (ui::mentions(member.name, "layers") || ui::mentions(member.name, "mask"));
}

std::optional<EditValue> layersField(std::int64_t current) {
  auto bits = static_cast<unsigned>(current);
  std::vector<int> on;
  for (int bit = 0; bit < 32; ++bit) {
    if ((bits >> bit & 1) != 0) on.push_back(bit);
  }
  const std::string shown = on.empty() ? "none" : on.size() == 32 ? "all" : fmt::format("{}", fmt::join(on, ", "));
  if (!ui::beginTextCombo("##layers", shown, on.empty() ? ui::kDim : ui::kText)) return std::nullopt;
  ImGui::CheckboxFlags("All", &bits, kAllLayers);
  for (int bit = 0; bit < 32; ++bit) {
    if (bit % 4 != 0) ImGui::SameLine(ui::px(8 + 52 * static_cast<float>(bit % 4)));
    ImGui::CheckboxFlags(std::to_string(bit).c_str(), &bits, 1u << bit);
  }
  ImGui::EndCombo();
  return ifChanged(bits != current, std::int64_t{bits});
}

std::optional<EditValue> wholeField(const MemberView& member, const Value& current) {
  if (!member.type.choices.empty()) return choiceField(member.type, current);
  auto number = current.as<std::int64_t>();
  if (holdsLayerBits(member)) return layersField(number);
  const auto limit = [](double given) { return static_cast<std::int64_t>(std::clamp(given, -0x1p61, 0x1p61)); };
  const std::int64_t low = limit(member.type.min), high = limit(member.type.max);
  const bool changed = ImGui::DragScalar("##whole", ImGuiDataType_S64, &number, 0.2f, &low, &high, nullptr,
                                         ImGuiSliderFlags_AlwaysClamp);
  return ifChanged(changed, number);
}

// The inverse of rotationFromDegrees().
Vec3 degreesOf(Quat rotation) {
  const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
  const bool straightUp = std::abs(m[2][1]) > 1 - 1e-9;
  const glm::dvec3 angles(std::asin(std::clamp(-m[2][1], -1.0, 1.0)),
                          straightUp ? std::atan2(-m[0][2], m[0][0]) : std::atan2(m[2][0], m[2][2]),
                          straightUp ? 0 : std::atan2(m[0][1], m[1][1]));
  return Vec3(glm::round(glm::degrees(angles) * 1000.0) / 1000.0);
}

AssetText primitiveText(Shape::Kind kind, Vec3 size, Vec3 center) {
  JsonValue shape = JsonValue::object();
  if (kind == Shape::Kind::Box) shape.set("box", toJson(size));
  if (kind == Shape::Kind::Sphere) shape.set("sphere", JsonValue::number(size.x / 2));
  if (kind == Shape::Kind::Capsule) shape.set("capsule", toJson(Vec2(size.x / 2, std::max(size.x, size.y))));
  return {compactJson(shape.set("center", toJson(center)))};
}

std::optional<EditValue> shapeKindField(const Shape& shape) {
  constexpr std::string_view kNames[] = {"none",        "box",       "sphere",      "capsule",
                                         "convex hull", "triangles", "height field"};
  constexpr std::pair<std::string_view, std::string_view> kFitted[] = {{"the best for the mesh", "mesh"},
                                                                       {"a box round the mesh", "box"},
                                                                       {"a hull round the mesh", "hull"},
                                                                       {"the mesh's triangles", "triangles"}};
  if (!ui::beginTextCombo("##shape", kNames[static_cast<std::size_t>(shape.kind())], shape ? ui::kText : ui::kDim))
    return std::nullopt;
  std::optional<EditValue> chosen;
  if (ui::selectable("none", !shape)) chosen = AssetText();
  for (const Shape::Kind kind : {Shape::Kind::Box, Shape::Kind::Sphere, Shape::Kind::Capsule}) {
    if (ui::selectable(kNames[static_cast<std::size_t>(kind)], kind == shape.kind()))
      chosen = primitiveText(kind, shape ? shape.size() : Vec3(1), shape.center());
  }
  ImGui::Separator();
  for (const auto& [title, word] : kFitted) {
    if (ui::selectable(title)) chosen = AssetText::named(word);
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<EditValue> shapeField(const Shape& shape) {
  std::optional<EditValue> chosen = shapeKindField(shape);
  if (!shape || shape.kind() > Shape::Kind::Capsule) return chosen;
  Vec3 size = shape.size(), center = shape.center();
  const auto row = [](const char* name, std::span<float> parts, double least) {
    ImGui::PushID(name);
    ui::fieldName(name);
    const bool changed = realsField(parts, {.min = least});
    ImGui::PopID();
    return changed;
  };
  const bool box = shape.kind() == Shape::Kind::Box;
  bool changed = box ? row("   size", {&size.x, 3}, 0) : row("   diameter", {&size.x, 1}, 0);
  if (shape.kind() == Shape::Kind::Capsule) changed |= row("   height", {&size.y, 1}, 0);
  changed |= row("   center", {&center.x, 3}, -kNoLimit);
  return changed ? primitiveText(shape.kind(), size, center) : chosen;
}

AssetKind assetKindOf(ValueKind kind) {
  return kind == ValueKind::Mesh       ? AssetKind::Mesh
         : kind == ValueKind::Material ? AssetKind::Material
                                       : AssetKind::Effect;
}

}  // namespace

bool colorField(Color& color, bool hasAlpha) {
  const Vec4 before(encodeSrgb(color.r), encodeSrgb(color.g), encodeSrgb(color.b), color.a);
  Vec4 shown = before;
  const bool bright = std::max({color.r, color.g, color.b}) > 1;
  const ImGuiColorEditFlags flags = ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_AlphaBar |
                                    ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_Float |
                                    (bright ? ImGuiColorEditFlags_DisplayRGB : ImGuiColorEditFlags_DisplayHex) |
                                    (hasAlpha ? 0 : ImGuiColorEditFlags_NoAlpha);
  if (!ImGui::ColorEdit4("##color", &shown.x, flags)) return false;
  Vec4 linear = color.rgba();
  for (int i = 0; i < 3; ++i) linear[i] = shown[i] == before[i] ? linear[i] : decodeSrgb(shown[i]);
  color = Color::from({Vec3(linear), hasAlpha ? shown.w : color.a});
  return true;
}

EditValue firstValueOf(const ValueType& type) {
  const double least = std::clamp(0.0, type.min, type.max);
  switch (type.kind) {
    case ValueKind::None: return {};
    case ValueKind::Bool: return true;
    case ValueKind::Int: return type.choices.empty() ? static_cast<std::int64_t>(least) : type.choices[0].value;
    case ValueKind::Float: return static_cast<float>(least);
    case ValueKind::String: return std::string();
    case ValueKind::Vec2: return Vec2(static_cast<float>(least));
    case ValueKind::Vec3: return Vec3(static_cast<float>(least));
    case ValueKind::Color: return Color();
    case ValueKind::Rotation: return kNoRotation;
    case ValueKind::Object: return ObjectId();
    default: return AssetText();
  }
}

std::optional<std::string> ValueFields::drawText(const std::string& current, const char* hint) {
  const ImGuiID id = ImGui::GetID("##text");
  std::string text = typingIn_ == id ? typed_ : current;
  ui::textField("##text", text, hint);
  if (ImGui::IsItemActive()) {
    typingIn_ = id;
    typed_ = text;
  } else if (typingIn_ == id) {
    typingIn_ = 0;
    if (ImGui::IsItemDeactivated() && text != current) return text;
  }
  return std::nullopt;
}

std::optional<EditValue> ValueFields::drawRotation(Quat rotation) {
  const Quat last = rotationFromDegrees(degrees_);
  const bool same = std::min(glm::length(last - rotation), glm::length(last + rotation)) < 1e-5f;
  Vec3 angles = glm::radians(same ? degrees_ : degreesOf(rotation));
  if (!realsField({&angles.x, 3}, {.angle = true})) return std::nullopt;
  degrees_ = glm::round(glm::degrees(angles) * 1000.0f) / 1000.0f;
  return rotationFromDegrees(degrees_);
}

std::optional<EditValue> ValueFields::draw(DebugContext& context, const MemberView& member, const Value& current) {
  const ValueType& type = member.type;
  const auto reals = [&](auto value, std::size_t count) {
    const bool changed = realsField({reinterpret_cast<float*>(&value), count}, type);
    return ifChanged(changed, value);
  };
  switch (type.kind) {
    case ValueKind::None: return std::nullopt;
    case ValueKind::Bool: {
      bool on = current.as<bool>();
      const bool changed = ImGui::Checkbox("##on", &on);
      return ifChanged(changed, on);
    }
    case ValueKind::Int: return wholeField(member, current);
    case ValueKind::Float: return reals(current.as<float>(), 1);
    case ValueKind::String: return drawText(current.as<std::string>());
    case ValueKind::Vec2: return reals(current.as<Vec2>(), 2);
    case ValueKind::Vec3: return reals(current.as<Vec3>(), 3);
    case ValueKind::Color: {
      auto color = current.as<Color>();
      const bool changed = colorField(color);
      return ifChanged(changed, color);
    }
    case ValueKind::Rotation: return drawRotation(current.as<Quat>());
    case ValueKind::Object: {
      const std::optional<Ref<Spatial>> chosen = objects.draw(context, type, current.as<Ref<Spatial>>());
      return ifChanged(chosen.has_value(), idOf(chosen.value_or(nullptr)));
    }
    case ValueKind::Shape: return shapeField(current.as<Shape>());
    default: return assets_.draw(context.world, assetKindOf(type.kind), assetTitle(current, context.world));
  }
}

// A file is not loaded just to show its name, since only an edit may change the world.
bool ValueFields::drawDraft(DebugContext& context, const MemberView& member, EditValue& draft) {
  const ValueKind kind = member.type.kind;
  std::optional<EditValue> changed;
  if (const auto* id = std::get_if<ObjectId>(&draft); id && kind == ValueKind::Object) {
    changed = draw(context, member, context.editor.find(*id));
  } else if (kind == ValueKind::Shape) {
    const auto* text = std::get_if<AssetText>(&draft);
    if (std::optional<std::string> json = drawText(text ? text->json : "", R"({"box": [1, 1, 1]})"))
      changed = AssetText{*json};
  } else if (kind > ValueKind::Object) {
    const auto* text = std::get_if<AssetText>(&draft);
    changed = assets_.draw(context.world, assetKindOf(kind),
                           !text                  ? "one in use"
                           : *text == AssetText() ? ""
                                                  : text->json);
  } else {
    const Result<Value> plain = resolveValue(draft, ValueKind::None, Successors(context.world));
    const Result<Value> value = plain && kind != ValueKind::Object ? member.type.convert(plain.value()) : Error();
    changed = value ? draw(context, member, value.value()) : firstValueOf(member.type);
    if (!value) ImGui::NewLine();
  }
  if (changed) draft = std::move(*changed);
  return changed.has_value();
}

std::optional<EditValue> ValueFields::drawImage(World& world, const ImagePtr& current) {
  return assets_.draw(world, AssetKind::Image, imageTitle(current, world));
}

}  // namespace tercet::detail
