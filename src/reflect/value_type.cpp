#include <fmt/format.h>
#include <tercet/reflect/class_view.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "reflect/value_checks.h"

namespace tercet {
namespace {

// Limits are compared as floats, since one written as 0.1 is to allow 0.1f.
template <class... Floats>
bool withinLimits(const ValueType& type, Floats... parts) {
  return ((std::isfinite(parts) && parts >= static_cast<float>(type.min) && parts <= static_cast<float>(type.max)) &&
          ...);
}

bool allowsInt(const ValueType& type, std::int64_t number) {
  if (!type.choices.empty()) return std::ranges::find(type.choices, number, &Choice::value) != type.choices.end();
  return static_cast<double>(number) >= type.min && static_cast<double>(number) <= type.max;
}

// The nearest thing to `value` that is of the type's kind, or `value` itself if there is none.
Value inKindOf(const ValueType& type, const Value& value) {
  if (type.kind == ValueKind::Float && value.kind() == ValueKind::Int) return value.as<float>();
  if (type.kind == ValueKind::Int && value.kind() == ValueKind::Float) {
    const float number = value.as<float>();
    if (number == std::trunc(number) && std::abs(number) < 0x1p63f) return static_cast<std::int64_t>(number);
  }
  if (type.kind == ValueKind::Int && value.kind() == ValueKind::String) {
    for (const Choice& choice : type.choices) {
      if (detail::sameIgnoringCase(choice.name, value.as<std::string_view>())) return choice.value;
    }
  }
  if (type.kind == ValueKind::Rotation && value.kind() == ValueKind::Rotation) {
    const float length = glm::length(value.as<Quat>());
    if (std::isnormal(length)) return value.as<Quat>() / length;
  }
  return value;
}

std::string limitsText(const ValueType& type) {
  const auto shown = [&](double limit) {
    if (type.kind == ValueKind::Int) return fmt::format("{:.0f}", limit);
    return fmt::format("{:g}", type.angle ? glm::degrees(limit) : limit);
  };
  // The limits of an int are of no interest to the reader, who is told the value that broke them.
  const auto natural = [&](double limit) {
    return std::isinf(limit) ||
           (type.kind == ValueKind::Int && (limit == -0x1p31 || limit == 0x1p31 - 1 || std::abs(limit) >= 0x1p63));
  };
  const char* unit = type.angle ? " degrees" : "";
  if (natural(type.min) && natural(type.max)) return type.angle ? " of degrees" : "";
  if (natural(type.max)) return fmt::format(" from {}{} up", shown(type.min), unit);
  if (natural(type.min)) return fmt::format(" up to {}{}", shown(type.max), unit);
  return fmt::format(" from {} to {}{}", shown(type.min), shown(type.max), unit);
}

std::string choicesText(const std::vector<Choice>& choices) {
  std::string text = "one of";
  for (const Choice& choice : choices)
    text += fmt::format("{} \"{}\"", &choice == choices.data() ? "" : ",", choice.name);
  return text;
}

}  // namespace

bool detail::isOfType(const Value& value, const ValueType& type) {
  if (value.kind() != type.kind) return false;
  switch (type.kind) {
    case ValueKind::Int: return allowsInt(type, value.as<std::int64_t>());
    case ValueKind::Float: return withinLimits(type, value.as<float>());
    case ValueKind::Vec2: return withinLimits(type, value.as<Vec2>().x, value.as<Vec2>().y);
    case ValueKind::Vec3: {
      const Vec3 v = value.as<Vec3>();
      return withinLimits(type, v.x, v.y, v.z);
    }
    case ValueKind::Color: {
      const Color c = value.as<Color>();
      return withinLimits(type, c.r, c.g, c.b, c.a);
    }
    case ValueKind::Rotation: return std::abs(glm::length(value.as<Quat>()) - 1) < 1e-4f;
    case ValueKind::Object: {
      const Ref<Spatial> object = value.as<Ref<Spatial>>();
      return !object || !type.lineage || type.lineage->includes(object.get());
    }
    default: return true;
  }
}

Result<Value> ValueType::convert(const Value& value) const {
  if (kind == ValueKind::None) return Value();
  if (detail::isOfType(value, *this)) return value;
  if (Value converted = inKindOf(*this, value); detail::isOfType(converted, *this)) return converted;
  const bool inDegrees = angle && value.kind() == ValueKind::Float;
  const std::string given = inDegrees ? fmt::format("{:g}", glm::degrees(value.as<float>())) : value.text();
  const bool tooLarge = kind == ValueKind::Int && value.kind() == ValueKind::Int && choices.empty() &&
                        std::abs(value.as<double>()) >= 0x1p31;
  return Error{.cause = fmt::format("expected {}, not {}{}", text(), given, tooLarge ? ", which is too large" : "")};
}

bool ValueType::accepts(const ValueType& other) const {
  if (kind == ValueKind::None) return true;
  if (kind == ValueKind::Object && other.kind == kind && lineage && other.lineage) {
    return lineage->catches(other.lineage->throwPointer) || other.lineage->catches(lineage->throwPointer);
  }
  return kind == other.kind || (kind == ValueKind::Float && other.kind == ValueKind::Int) ||
         (!choices.empty() && other.kind == ValueKind::String);
}

bool ValueType::accepts(const ClassView& objectClass) const {
  return kind == ValueKind::Object && (!lineage || lineage->catches(objectClass.lineage_->throwPointer));
}

std::string ValueType::text() const {
  switch (kind) {
    case ValueKind::None: return "nothing";
    case ValueKind::Bool: return "true or false";
    case ValueKind::Int: return choices.empty() ? "a whole number" + limitsText(*this) : choicesText(choices);
    case ValueKind::Float: return "a number" + limitsText(*this);
    case ValueKind::String: return "a string";
    case ValueKind::Vec2: return "two numbers" + limitsText(*this);
    case ValueKind::Vec3: return "three numbers" + limitsText(*this);
    case ValueKind::Color: return "a colour";
    case ValueKind::Rotation: return "a rotation";
    case ValueKind::Mesh: return "a mesh";
    case ValueKind::Material: return "a material";
    case ValueKind::Effect: return "an effect";
    case ValueKind::Shape: return "a shape";
    case ValueKind::Object: break;
  }
  for (const ClassView* view : allClasses()) {
    if (lineage && view->base() && *view->lineage_->type == *lineage->type)
      return fmt::format("an object of class \"{}\"", view->name());
  }
  return "an object";
}

}  // namespace tercet
