#include "levels/field_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/text.h"
#include "levels/notation.h"
#include "levels/wording.h"

namespace tercet::detail {

bool FieldReader::mistake(const JsonValue& at, std::string_view cause) {
  mistakes_.push_back({file_, place + std::string(cause), at.line});
  return false;
}

bool FieldReader::mustBe(const JsonValue& value, std::string_view wanted) {
  const std::string subject = value.key.empty() ? "this" : inQuotes(value.key);
  return mistake(value, fmt::format("{} must be {}, not {}", subject, wanted, value.describe()));
}

bool FieldReader::isObject(const JsonValue& value) {
  if (!value.isObject()) return mustBe(value, "an object in { }");
  std::set<std::string> seen;
  for (const JsonValue& item : value.items) {
    if (!seen.insert(folded(item.key)).second) mistake(item, fmt::format("{} is given twice", inQuotes(item.key)));
  }
  return true;
}

bool FieldReader::isObject(const JsonValue& value, std::string_view what, Words keys) {
  if (!isObject(value)) return false;
  for (const JsonValue& item : value.items) {
    if (isAmong(item.key, keys)) continue;
    mistake(item, fmt::format("{} has no key {}.{}", what, inQuotes(item.key), advice(item.key, keys, "Its keys")));
  }
  return true;
}

const JsonValue* FieldReader::kindOf(const JsonValue& object, std::string_view what, Words kinds) {
  const JsonValue* found = nullptr;
  for (const JsonValue& item : object.items) {
    if (!isAmong(item.key, kinds)) continue;
    if (found && !sameIgnoringCase(found->key, item.key)) {
      mistake(item, fmt::format("{} cannot be both {} and {}", what, inQuotes(found->key), inQuotes(item.key)));
      return nullptr;
    }
    found = &item;
  }
  if (found) return found;
  const std::string_view first = object.items.empty() ? "" : std::string_view(object.items[0].key);
  mistake(object, fmt::format("{} needs a key that gives its kind.{}", what, advice(first, kinds, "The kinds")));
  return nullptr;
}

bool FieldReader::read(const JsonValue& value, bool& out) {
  const bool bit = numbersAreBools && value.isNumber() && (value.asDouble() == 0 || value.asDouble() == 1);
  if (!bit && value.kind != JsonValue::Kind::Bool) return mustBe(value, "true or false");
  out = bit ? value.asDouble() == 1 : value.text == "true";
  return true;
}

bool FieldReader::read(const JsonValue& value, float& out) {
  if (!value.isNumber()) return mustBe(value, "a number");
  const float number = value.asFloat();
  if (!std::isfinite(number)) return mustBe(value, "a number below 3.4e38");
  out = number;
  return true;
}

bool FieldReader::read(const JsonValue& value, std::string& out) {
  if (!value.isText()) return mustBe(value, "text in double quotes");
  out = value.text;
  return true;
}

bool FieldReader::read(const JsonValue& value, Color& out) {
  if (const std::optional<Color> color = value.isText() ? colorFromHex(value.text) : std::nullopt) {
    out = *color;
    return true;
  }
  if (!value.isList() || value.items.size() < 3 || value.items.size() > 4) {
    return mustBe(value, R"(a colour, as "#rrggbb" or [red, green, blue])");
  }
  Vec4 rgba(1);
  if (!readFloats(value, {&rgba.x, value.items.size()})) return false;
  out = Color::from(rgba);
  return true;
}

bool FieldReader::read(const JsonValue& value, Quat& out) {
  if (!value.isList() || value.items.size() < 3 || value.items.size() > 4) {
    return mustBe(value, "a rotation, as [x, y, z] in degrees or a quaternion [x, y, z, w]");
  }
  Vec4 numbers(0);
  if (!readFloats(value, {&numbers.x, value.items.size()})) return false;
  if (value.items.size() == 3) {
    out = rotationFromDegrees(Vec3(numbers));
    return true;
  }
  if (!std::isnormal(glm::dot(numbers, numbers))) return mustBe(value, "a quaternion of length 1");
  out = Quat(numbers.w, numbers.x, numbers.y, numbers.z);
  return true;
}

bool FieldReader::readAmount(const JsonValue& value, float& out) {
  return value.isNumber() && value.asDouble() < 0 ? mustBe(value, "0 or more") : read(value, out);
}

bool FieldReader::readAngle(const JsonValue& value, float& out) {
  if (float checked = 0; !read(value, checked)) return false;
  out = angleFromDegrees(value.asDouble());
  return true;
}

bool FieldReader::readWhole(const JsonValue& value, std::int64_t& out, std::int64_t lowest, std::int64_t highest) {
  const double number = value.isNumber() ? value.asDouble() : NAN;
  if (number != std::floor(number) || number < static_cast<double>(lowest) || number > static_cast<double>(highest)) {
    return mustBe(value, fmt::format("a whole number from {} to {}", lowest, highest));
  }
  out = static_cast<std::int64_t>(number);
  return true;
}

bool FieldReader::readChoice(const JsonValue& value, Words choices, std::size_t& out) {
  for (std::size_t i = 0; value.isText() && i < choices.size(); ++i) {
    if (!sameIgnoringCase(value.text, choices[i])) continue;
    out = i;
    return true;
  }
  const std::string subject = value.key.empty() ? "this" : inQuotes(value.key);
  return mistake(value,
                 fmt::format("{} cannot be {}.{}", subject, value.describe(), advice(value.text, choices, "It takes")));
}

bool FieldReader::readFloats(const JsonValue& value, std::span<float> out) {
  const auto finite = [](const JsonValue& item) { return item.isNumber() && std::isfinite(item.asFloat()); };
  if (!value.isList() || value.items.size() != out.size() || !std::ranges::all_of(value.items, finite)) {
    return mustBe(value, fmt::format("a list of {} numbers", out.size()));
  }
  std::ranges::transform(value.items, out.begin(), &JsonValue::asFloat);
  return true;
}

bool FieldReader::readArray(const JsonValue& value, std::size_t width, std::vector<float>& out) {
  if (!isList(value)) return false;
  const bool grouped = !value.items.empty() && value.items[0].isList();
  if (!grouped && value.items.size() % width != 0) return mustBe(value, fmt::format("numbers in groups of {}", width));
  for (const JsonValue& item : value.items) {
    const std::size_t at = out.size();
    out.resize(at + (grouped ? width : 1));
    if (!(grouped ? readFloats(item, {&out[at], width}) : read(item, out[at]))) return false;
  }
  return true;
}

bool FieldReader::readIndices(const JsonValue& value, std::size_t vertices, std::vector<std::uint32_t>& out) {
  if (!isList(value)) return false;
  for (const JsonValue& item : value.items) {
    std::int64_t index = 0;
    if (!readWhole(item, index, 0, static_cast<std::int64_t>(vertices) - 1)) return false;
    out.push_back(static_cast<std::uint32_t>(index));
  }
  return true;
}

}  // namespace tercet::detail
