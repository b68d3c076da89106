#include "levels/parameter_notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.h"
#include "levels/notation.h"

namespace tercet::detail {
namespace {

constexpr std::string_view kColorsPrefix = "color[";

bool takePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool takeCount(std::string_view& text, int& count) {
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  text.remove_prefix(static_cast<std::size_t>(stop - text.data()));
  return error == std::errc();
}

// As ParameterType::name() gives it.
std::optional<ParameterType> parameterTypeNamed(std::string_view text) {
  ParameterType type;
  if (takePrefix(text, "int")) {
    type.kind = ParameterKind::Int;
  } else if (takePrefix(text, "bool")) {
    type.kind = ParameterKind::Bool;
  } else if (!takePrefix(text, "float")) {
    return std::nullopt;
  }
  if (takeCount(text, type.columns) && takePrefix(text, "x")) {
    type.rows = type.columns;
    if (!takeCount(text, type.columns)) return std::nullopt;
  }
  if (takePrefix(text, "[") && !(takeCount(text, type.elements) && type.elements > 0 && takePrefix(text, "]")))
    return std::nullopt;
  const bool inRange = std::min(type.rows, type.columns) >= 1 && std::max(type.rows, type.columns) <= 4;
  return text.empty() && inRange ? std::optional(type) : std::nullopt;
}

// Lists within the list are for the eye alone.
void gatherLeaves(const JsonValue& json, std::vector<const JsonValue*>& leaves) {
  if (!json.isList()) return leaves.push_back(&json);
  for (const JsonValue& item : json.items) gatherLeaves(item, leaves);
}

ParameterKind kindWritten(std::span<const JsonValue* const> leaves) {
  if (leaves[0]->kind == JsonValue::Kind::Bool) return ParameterKind::Bool;
  const auto isWhole = [](const JsonValue* leaf) {
    return leaf->isNumber() && leaf->text.find_first_of(".eE") == std::string::npos &&
           suitsKind(leaf->asDouble(), ParameterKind::Int);
  };
  return std::ranges::all_of(leaves, isWhole) ? ParameterKind::Int : ParameterKind::Float;
}

std::optional<std::vector<double>> readLeaves(std::span<const JsonValue* const> leaves, ParameterKind kind,
                                              FieldReader& fields) {
  constexpr std::string_view kWanted[] = {"a number", "a whole number of 32 bits", "true or false"};
  std::vector<double> numbers;
  numbers.reserve(leaves.size());
  for (const JsonValue* leaf : leaves) {
    const bool flag = kind == ParameterKind::Bool;
    if (flag ? leaf->kind != JsonValue::Kind::Bool : !leaf->isNumber() || !suitsKind(leaf->asDouble(), kind)) {
      fields.mustBe(*leaf, kWanted[static_cast<std::size_t>(kind)]);
      return std::nullopt;
    }
    numbers.push_back(flag                         ? (leaf->text == "true" ? 1 : 0)
                      : kind == ParameterKind::Int ? leaf->asDouble()
                                                   : leaf->asFloat());
  }
  return numbers;
}

std::optional<ParameterValue> readTypedParameter(const JsonValue& json, const JsonValue& name, FieldReader& fields) {
  const bool colors = name.text.starts_with(kColorsPrefix);
  const std::optional<ParameterType> type =
      parameterTypeNamed(colors ? "float4[" + name.text.substr(kColorsPrefix.size()) : name.text);
  if (!type) {
    fields.mustBe(name, R"(a type such as "float4x4", "int[8]" or "color[2]")");
    return std::nullopt;
  }
  std::vector<const JsonValue*> leaves;
  if (const JsonValue* values = json.find("values")) gatherLeaves(*values, leaves);
  if (leaves.size() != type->size()) {
    fields.mistake(json, fmt::format(R"(a {} needs {} "values", not {})", name.text, type->size(), leaves.size()));
    return std::nullopt;
  }
  const std::optional<std::vector<double>> numbers = readLeaves(leaves, type->kind, fields);
  if (!numbers) return std::nullopt;
  if (!colors) return ParameterValue(*type, *numbers);
  std::vector<Color> list(numbers->size() / 4);
  for (std::size_t i = 0; i < list.size(); ++i) {
    const double* parts = &(*numbers)[4 * i];
    list[i] = Color::from(Vec4(parts[0], parts[1], parts[2], parts[3]));
  }
  return ParameterValue(list);
}

std::optional<ParameterValue> readPlainParameter(const JsonValue& json, FieldReader& fields) {
  std::vector<const JsonValue*> leaves;
  gatherLeaves(json, leaves);
  if (json.isList() && (leaves.empty() || leaves.size() > 4 || leaves.size() != json.items.size())) {
    fields.mustBe(json, R"(a list of 1 to 4, or else {"type": "float[5]", "values": [...]})");
    return std::nullopt;
  }
  const ParameterType type{kindWritten(leaves), 1, static_cast<int>(leaves.size())};
  const std::optional<std::vector<double>> numbers = readLeaves(leaves, type.kind, fields);
  return numbers ? std::optional(ParameterValue(type, *numbers)) : std::nullopt;
}

// A float keeps its point, so that it is read as one again.
JsonValue parameterNumber(double number, ParameterKind kind) {
  if (kind == ParameterKind::Bool) return JsonValue::boolean(number != 0);
  if (!suitsKind(number, ParameterKind::Float)) return JsonValue::number(NAN);
  if (kind == ParameterKind::Int)
    return JsonValue::whole(static_cast<std::int64_t>(std::clamp(number, -0x1p31, 0x1p32 - 1)));
  JsonValue json = JsonValue::number(static_cast<float>(number));
  if (json.text.find_first_of(".eE") == std::string::npos) json.text += ".0";
  return json;
}

JsonValue writeParameter(const ParameterValue& value, AssetWriter& assets) {
  const ParameterType& type = value.type();
  const std::span<const double> numbers = value.numbers();
  if (type.kind == ParameterKind::Texture) return JsonValue::object().set("image", assets.image(value.texture()));
  if (value.isColor() && type.elements == 0) {
    const JsonValue color = toJson(Color::from(Vec4(numbers[0], numbers[1], numbers[2], numbers[3])));
    return color.isText() ? color : JsonValue::object().set("color", color);
  }
  JsonValue list = JsonValue::list();
  for (const double number : numbers) list.add(parameterNumber(number, type.kind));
  if (type.rows == 1 && type.elements == 0) return type.columns == 1 ? list.items[0] : list;
  const std::string name = value.isColor() ? fmt::format("{}{}]", kColorsPrefix, type.elements) : type.name();
  return JsonValue::object().set("type", JsonValue::string(name)).set("values", std::move(list));
}

}  // namespace

bool suitsKind(double number, ParameterKind kind) {
  if (kind == ParameterKind::Float) return std::abs(number) <= std::numeric_limits<float>::max();
  if (kind == ParameterKind::Bool) return number == 0 || number == 1;
  return number == std::trunc(number) && number >= -0x1p31 && number < 0x1p32;
}

ParameterValue asWholeNumbers(const ParameterValue& value) {
  ParameterType type = value.type();
  const auto isWhole = [](double number) { return suitsKind(number, ParameterKind::Int); };
  if (type.kind != ParameterKind::Float || value.isColor() || !std::ranges::all_of(value.numbers(), isWhole))
    return value;
  type.kind = ParameterKind::Int;
  return {type, value.numbers()};
}

std::optional<ParameterValue> readParameter(const JsonValue& json, FieldReader& fields, AssetReader& assets) {
  constexpr std::string_view kKinds[] = {"color", "image", "type"}, kKeys[] = {"color", "image", "type", "values"};
  if (!json.isObject() && !json.isText()) return readPlainParameter(json, fields);
  const JsonValue* given = &json;
  if (json.isObject()) {
    fields.isObject(json, "a parameter", kKeys);
    if (given = fields.kindOf(json, "a parameter", kKinds); !given) return std::nullopt;
    if (sameIgnoringCase(given->key, "type")) return readTypedParameter(json, *given, fields);
  }
  if (json.isObject() ? sameIgnoringCase(given->key, "image") : !json.text.starts_with('#'))
    return ParameterValue(assets.image(*given));
  Color color;
  return fields.read(*given, color) ? std::optional(ParameterValue(color)) : std::nullopt;
}

ParameterValues readParameters(const JsonValue& json, const EffectPtr& effect, FieldReader& fields,
                               AssetReader& assets) {
  ParameterValues values;
  if (!json.isObject() && !fields.isObject(json)) return values;
  for (const JsonValue& item : json.items) {
    std::optional<ParameterValue> value = readParameter(item, fields, assets);
    if (!value) continue;
    if (effect && !effect->check(item.key, *value) && effect->check(item.key, asWholeNumbers(*value)))
      value = asWholeNumbers(*value);
    if (const Result<void> checked = effect ? effect->check(item.key, *value) : Result<void>(); !checked) {
      fields.mistake(item, checked.error().message());
    } else if (!values.emplace(effect ? effect->parameter(item.key)->name : item.key, *value).second) {
      fields.mistake(item, inQuotes(item.key) + " is given twice");
    }
  }
  return values;
}

JsonValue writeParameters(const ParameterValues& values, const EffectPtr& effect, AssetWriter& assets) {
  JsonValue out = JsonValue::object();
  for (const auto& [name, value] : values) {
    if (!effect || effect->check(name, value)) {
      out.set(name, writeParameter(value, assets));
    } else {
      assets.lose(fmt::format("the parameter {}, which its effect does not take", inQuotes(name)));
    }
  }
  return out;
}

std::vector<ScreenEffect> readScreenEffects(const JsonValue& json, FieldReader& fields, AssetReader& assets) {
  constexpr std::string_view kKeys[] = {"effect", "parameters"};
  std::vector<ScreenEffect> effects;
  if (!fields.isList(json)) return effects;
  for (const JsonValue& item : json.items) {
    if (!item.isText() && !fields.isObject(item, "a screen effect", kKeys)) continue;
    const JsonValue *named = item.isText() ? &item : item.find("effect"), *given = item.find("parameters");
    if (!named || named->kind == JsonValue::Kind::Null) {
      fields.mistake(item, R"(a screen effect needs an "effect")");
    } else if (const EffectPtr effect = assets.effect(*named)) {
      effects.push_back({effect, given ? readParameters(*given, effect, fields, assets) : ParameterValues()});
    }
  }
  return effects;
}

JsonValue writeScreenEffects(std::span<const ScreenEffect> effects, AssetWriter& assets) {
  JsonValue list = JsonValue::list();
  for (const ScreenEffect& each : effects) {
    const JsonValue name = assets.effect(each.effect), values = writeParameters(each.parameters, each.effect, assets);
    if (name.kind == JsonValue::Kind::Null) continue;
    list.add(values.items.empty() ? name : JsonValue::object().set("effect", name).set("parameters", values));
  }
  return list;
}

}  // namespace tercet::detail
