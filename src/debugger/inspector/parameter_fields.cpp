// Widgets for the parameters of effects, after the annotations of FX Composer and of Direct3D's SAS.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "debugger/inspector/sections.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

using AnnotationNames = std::initializer_list<std::string_view>;

std::string_view annotatedText(const EffectParameter& parameter, AnnotationNames names) {
  for (const std::string_view name : names) {
    if (const Annotation* found = parameter.annotation(name); found && !found->text.empty()) return found->text;
  }
  return {};
}

std::optional<float> annotatedNumber(const EffectParameter& parameter, AnnotationNames names) {
  for (const std::string_view name : names) {
    const Annotation* found = parameter.annotation(name);
    if (found && !found->numbers.empty() && std::abs(found->numbers[0]) <= 1e9)
      return static_cast<float>(found->numbers[0]);
  }
  return std::nullopt;
}

std::string_view widgetOf(const EffectParameter& parameter) {
  return annotatedText(parameter, {"UIWidget", "SasUiControl", "UIType"});
}

bool isColorParameter(const EffectParameter& parameter) {
  const ParameterType& type = parameter.type;
  if (type.kind != ParameterKind::Float || type.rows != 1 || type.columns < 3) return false;
  const std::string_view widget = widgetOf(parameter);
  if (!widget.empty()) return ui::mentions(widget, "color");
  return std::ranges::any_of(AnnotationNames{"color", "colour", "tint", "diffuse", "specular", "ambient", "emissive"},
                             [&](std::string_view word) {
                               return ui::mentions(parameter.name, word) || ui::mentions(parameter.semantic, word);
                             });
}

// The numbers are the effect's own, in whatever space it works, so the swatch shows them as they are.
bool rawColorRow(std::span<double> row) {
  Vec4 shown(1);
  for (std::size_t i = 0; i < row.size(); ++i)
    shown[static_cast<int>(i)] = static_cast<float>(std::clamp(row[i], -1e30, 1e30));
  const ImGuiColorEditFlags flags =
      ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR | (row.size() == 3 ? ImGuiColorEditFlags_NoAlpha : 0);
  if (!ImGui::ColorEdit4("##color", &shown.x, flags)) return false;
  std::copy_n(&shown.x, row.size(), row.begin());
  return true;
}

bool flagRow(std::span<double> row) {
  bool changed = false;
  for (double& number : row) {
    if (&number != row.data()) ImGui::SameLine();
    bool on = number != 0;
    ImGui::PushID(static_cast<int>(&number - row.data()));
    changed |= ImGui::Checkbox("##on", &on);
    ImGui::PopID();
    number = on ? 1 : 0;
  }
  return changed;
}

bool numberRow(std::span<double> row, const EffectParameter& parameter) {
  if (parameter.type.kind == ParameterKind::Bool) return flagRow(row);
  if (isColorParameter(parameter)) return rawColorRow(row);
  const bool whole = parameter.type.kind == ParameterKind::Int;
  const std::optional<float> least = annotatedNumber(parameter, {"UIMin", "SasUiMin"});
  const std::optional<float> most = annotatedNumber(parameter, {"UIMax", "SasUiMax"});
  const double low = least.value_or(-2e9f), high = std::max<double>(low, most.value_or(2e9f));
  const double step = std::max<double>(annotatedNumber(parameter, {"UIStep"}).value_or(0), whole ? 1 : 0);
  const std::vector<double> before(row.begin(), row.end());
  const int count = static_cast<int>(row.size());
  const char* format = whole ? "%.0f" : "%.4g";
  const float speed = whole ? 0.2f : std::max(0.01f, static_cast<float>(step) / 4);
  const ImGuiSliderFlags flags = whole ? 0 : ImGuiSliderFlags_NoRoundToFormat;
  const bool changed = least && most && low < high ? ImGui::SliderScalarN("##numbers", ImGuiDataType_Double, row.data(),
                                                                          count, &low, &high, format, flags)
                                                   : ImGui::DragScalarN("##numbers", ImGuiDataType_Double, row.data(),
                                                                        count, speed, nullptr, nullptr, format, flags);
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row[i] == before[i]) continue;
    if (step > 0 && (whole || (least && most))) row[i] = std::round(row[i] / step) * step;
    row[i] = std::clamp(row[i], low, high);
    if (whole) row[i] = std::round(row[i]);
  }
  return changed;
}

// In the parameter's own shape: a value may be a shorter array, a larger matrix or a colour with alpha.
std::vector<double> numbersFor(const EffectParameter& parameter, const ParameterValue& value) {
  const ParameterType &type = parameter.type, &given = value.type();
  const std::span<const double> usual = parameter.defaultValue.numbers();
  std::vector<double> numbers(usual.begin(), usual.end());
  numbers.resize(type.size());
  const std::ptrdiff_t elements = std::max(std::min(type.elements, given.elements), 1);
  for (std::ptrdiff_t element = 0; element < elements; ++element) {
    for (std::ptrdiff_t row = 0; row < std::min(type.rows, given.rows); ++row) {
      std::copy_n(value.numbers().begin() + (element * given.rows + row) * given.columns,
                  std::min(type.columns, given.columns), numbers.begin() + (element * type.rows + row) * type.columns);
    }
  }
  return numbers;
}

bool listRows(std::span<double> numbers, const EffectParameter& parameter) {
  const ParameterType& type = parameter.type;
  const std::string shape = type.name();
  ImGui::AlignTextToFramePadding();
  if (!ImGui::TreeNodeEx("list", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s", shape.c_str())) return false;
  const auto columns = static_cast<std::size_t>(type.columns);
  bool changed = false;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(numbers.size() / columns));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      ui::fieldName(type.rows > 1 && type.elements > 0 ? fmt::format("   [{}][{}]", row / type.rows, row % type.rows)
                                                       : fmt::format("   [{}]", row));
      changed |= numberRow(numbers.subspan(static_cast<std::size_t>(row) * columns, columns), parameter);
      ImGui::PopID();
    }
  }
  return changed;
}

}  // namespace

std::string_view parameterTitle(const EffectParameter& parameter) {
  const std::string_view title = annotatedText(parameter, {"UIName", "SasUiLabel"});
  return title.empty() ? parameter.name : title;
}

std::string parameterHelp(const EffectParameter& parameter) {
  const std::string_view help = annotatedText(parameter, {"UIHelp", "UIDesc", "SasUiDescription"});
  return fmt::format("{} {}{}{}", parameter.type.name(), parameter.name, help.empty() ? "" : "\n", help);
}

bool isHiddenParameter(const EffectParameter& parameter) {
  return parameter.binding != Binding::None || sameIgnoringCase(widgetOf(parameter), "none") ||
         annotatedNumber(parameter, {"SasUiVisible", "UIVisible"}) == 0.0f;
}

std::optional<EditValue> parameterField(Inspection& inspection, const EffectParameter& parameter,
                                        const ParameterValue& value) {
  const ParameterType& type = parameter.type;
  if (type.kind == ParameterKind::Texture)
    return inspection.fields.drawImage(inspection.context.world, value.texture());
  if (value.isColor() && type.elements == 0) {
    const auto part = [&](std::size_t i) { return static_cast<float>(value.numbers()[i]); };
    Color color{part(0), part(1), part(2), part(3)};
    return colorField(color, type.columns == 4) ? std::optional<EditValue>(color) : std::nullopt;
  }
  std::vector<double> numbers = numbersFor(parameter, value);
  const bool changed =
      type.rows == 1 && type.elements == 0 ? numberRow(numbers, parameter) : listRows(numbers, parameter);
  return changed ? std::optional<EditValue>(std::move(numbers)) : std::nullopt;
}

}  // namespace tercet::detail
