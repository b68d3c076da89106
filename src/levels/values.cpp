#include "levels/values.h"

#include <algorithm>
#include <charconv>

#include "levels/notation.h"

namespace tercet::detail {
namespace {

template <class T>
std::optional<Value> readPlain(const JsonValue& json, FieldReader& fields) {
  T value{};
  return fields.read(json, value) ? std::optional<Value>(value) : std::nullopt;
}

std::optional<Value> readInteger(const JsonValue& json, const ValueType& type, FieldReader& fields) {
  if (!type.choices.empty() && !json.isNumber()) {
    std::vector<std::string_view> names;
    for (const Choice& choice : type.choices) names.emplace_back(choice.name);
    std::size_t index = 0;
    return fields.readChoice(json, names, index) ? std::optional<Value>(type.choices[index].value) : std::nullopt;
  }
  // A double would round the largest.
  std::int64_t whole = 0;
  const char* end = json.text.data() + json.text.size();
  const auto [stop, error] = std::from_chars(json.text.data(), end, whole);
  if (json.isNumber() && stop == end && error == std::errc()) return whole;
  const double number = json.isNumber() ? json.asDouble() : NAN;
  if (number == std::floor(number) && std::abs(number) < 0x1p63) return static_cast<std::int64_t>(number);
  fields.mustBe(json, type.text());
  return std::nullopt;
}

template <class T>
std::optional<Value> readReals(const JsonValue& json, const ValueType& type, FieldReader& fields) {
  T value{};
  if (!fields.read(json, value)) return std::nullopt;
  if constexpr (std::is_same_v<T, float>) {
    if (type.angle) fields.readAngle(json, value);
  } else {
    for (int i = 0; type.angle && i < T::length(); ++i)
      fields.readAngle(json.items[static_cast<std::size_t>(i)], value[i]);
  }
  return value;
}

std::optional<Value> readUnchecked(const JsonValue& json, const ValueType& type, FieldReader& fields,
                                   AssetReader& assets) {
  switch (type.kind) {
    case ValueKind::Bool: return readPlain<bool>(json, fields);
    case ValueKind::Int: return readInteger(json, type, fields);
    case ValueKind::Float: return readReals<float>(json, type, fields);
    case ValueKind::String:
      return fields.numbersAreBools && json.isNumber() ? json.text : readPlain<std::string>(json, fields);
    case ValueKind::Vec2: return readReals<Vec2>(json, type, fields);
    case ValueKind::Vec3:
      if (json.isNumber() && folded(json.key) == "scale") return Vec3(json.asFloat());
      return readReals<Vec3>(json, type, fields);
    case ValueKind::Color: return readPlain<Color>(json, fields);
    case ValueKind::Rotation: return readPlain<Quat>(json, fields);
    case ValueKind::Mesh: return assets.mesh(json);
    case ValueKind::Material: return assets.material(json);
    case ValueKind::Effect: return assets.effect(json);
    case ValueKind::Shape: {
      const ShapeChoice choice = assets.shape(json);
      if (!choice.fitted) return choice.shape;
      fields.mustBe(json, "a shape with a size of its own");
      return std::nullopt;
    }
    default: return Value();
  }
}

template <class Vector>
JsonValue writeReals(Vector value, const ValueType& type) {
  if (!type.angle) return toJson(value);
  JsonValue list = JsonValue::list();
  for (int i = 0; i < Vector::length(); ++i) list.add(angleToJson(value[i]));
  return list;
}

}  // namespace

std::optional<Value> readValue(const JsonValue& json, const ValueType& type, FieldReader& fields, AssetReader& assets) {
  const std::optional<Value> value = readUnchecked(json, type, fields, assets);
  if (!value) return std::nullopt;
  if (Result<Value> checked = type.convert(*value)) return std::move(checked).value();
  fields.mustBe(json, type.text());
  return std::nullopt;
}

JsonValue writeValue(const Value& value, const ValueType& type, AssetWriter& assets, const MeshPtr& ownMesh) {
  switch (value.kind()) {
    case ValueKind::Bool: return JsonValue::boolean(value.as<bool>());
    case ValueKind::Int: {
      const auto choice = std::ranges::find(type.choices, value.as<std::int64_t>(), &Choice::value);
      if (choice != type.choices.end()) return JsonValue::string(choice->name);
      return type.angle ? angleToJson(value.as<float>()) : JsonValue::whole(value.as<std::int64_t>());
    }
    case ValueKind::Float: return type.angle ? angleToJson(value.as<float>()) : JsonValue::number(value.as<float>());
    case ValueKind::String: return JsonValue::string(value.as<std::string_view>());
    case ValueKind::Vec2: return writeReals(value.as<Vec2>(), type);
    case ValueKind::Vec3: return writeReals(value.as<Vec3>(), type);
    case ValueKind::Color: return toJson(value.as<Color>());
    case ValueKind::Rotation: return toJson(value.as<Quat>());
    case ValueKind::Mesh: return assets.mesh(value.as<MeshPtr>());
    case ValueKind::Material: return assets.material(value.as<MaterialPtr>());
    case ValueKind::Effect: return assets.effect(value.as<EffectPtr>());
    case ValueKind::Shape: return assets.shape(value.as<Shape>(), ownMesh);
    default: return {};
  }
}

std::vector<const InputView*> inputsNamed(std::string_view name) {
  std::vector<const InputView*> found;
  for (const ClassView* candidate : allClasses()) {
    if (const InputView* input = candidate->input(name); input && input->owner == candidate) found.push_back(input);
  }
  return found;
}

}  // namespace tercet::detail
