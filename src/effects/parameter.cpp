#include <fmt/core.h>
#include <tercet/core/result.h>
#include <tercet/effects/parameter.h>

#include <algorithm>

#include "core/text.h"

namespace tercet {

std::size_t ParameterType::size() const {
  if (kind == ParameterKind::Texture) return 0;
  return static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns) *
         static_cast<std::size_t>(std::max(elements, 1));
}

std::string ParameterType::name() const {
  constexpr const char* kKinds[] = {"float", "int", "bool", "texture"};
  std::string text = kKinds[static_cast<std::size_t>(kind)];
  if (rows > 1) text += fmt::format("{}x", rows);
  if (rows > 1 || columns > 1) text += std::to_string(columns);
  return elements > 0 ? fmt::format("{}[{}]", text, elements) : text;
}

ParameterValue::ParameterValue(double value) : single_{value} {}
ParameterValue::ParameterValue(int value) : type_{ParameterKind::Int}, single_{static_cast<double>(value)} {}
ParameterValue::ParameterValue(bool value) : type_{ParameterKind::Bool}, single_{value ? 1.0 : 0.0} {}
ParameterValue::ParameterValue(Vec2 value) : ParameterValue(1, 2, &value.x) {}
ParameterValue::ParameterValue(Vec3 value) : ParameterValue(1, 3, &value.x) {}
ParameterValue::ParameterValue(Vec4 value) : ParameterValue(1, 4, &value.x) {}
ParameterValue::ParameterValue(Color value) : ParameterValue(value.rgba()) { isColor_ = true; }

// GLM's columns are the rows of a matrix that takes row vectors.
ParameterValue::ParameterValue(const Mat3& value) : ParameterValue(3, 3, &value[0].x) {}
ParameterValue::ParameterValue(const Mat4& value) : ParameterValue(4, 4, &value[0].x) {}

ParameterValue::ParameterValue(ImagePtr texture) : type_{ParameterKind::Texture}, texture_(std::move(texture)) {
  if (texture_ && !texture_->valid()) fail("a parameter's image has a size that does not agree with its pixels");
}

ParameterValue::ParameterValue(int rows, int columns, const float* numbers)
    : type_{ParameterKind::Float, rows, columns} {
  std::copy_n(numbers, type_.size(), single_.begin());
}

ParameterValue::ParameterValue(ParameterType type, std::span<const double> numbers) : type_(type) {
  if (std::min(type.rows, type.columns) < 1 || std::max(type.rows, type.columns) > 4 || type.elements < 0 ||
      numbers.size() != type.size())
    fail(fmt::format("a {} cannot be made of {} numbers", type.name(), numbers.size()));
  if (type.elements > 0) {
    array_.assign(numbers.begin(), numbers.end());
  } else {
    std::ranges::copy(numbers, single_.begin());
  }
}

std::span<const double> ParameterValue::numbers() const {
  return {type_.elements > 0 ? array_.data() : single_.data(), type_.size()};
}

void ParameterValue::resize(std::size_t elements) {
  if (elements == 0 || type_.kind == ParameterKind::Texture) fail("an array parameter needs some numbers");
  type_.elements = static_cast<int>(elements);
  single_ = {};
  array_.resize(type_.size());
}

void ParameterValue::setElement(std::size_t index, const ParameterValue& element) {
  std::ranges::copy(element.numbers(), array_.data() + index * element.type_.size());
}

const Annotation* EffectParameter::annotation(std::string_view annotationName) const {
  const auto found = std::ranges::find_if(
      annotations, [&](const Annotation& each) { return detail::sameIgnoringCase(each.name, annotationName); });
  return found == annotations.end() ? nullptr : &*found;
}

}  // namespace tercet
