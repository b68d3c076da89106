// JSON as levels need it: every value knows its line, keys keep their order, and a float is read and written exactly.
#pragma once

#include <tercet/core/result.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

inline constexpr int kMaxLevelJsonDepth = 256;
inline constexpr std::size_t kMaxLevelJsonValues = 30'000'000;

struct JsonValue {
  enum class Kind : std::uint8_t { Null, Bool, Number, Text, List, Object };

  Kind kind = Kind::Null;
  int line = 0;                    // of its key, if it has one
  std::string key{};               // if it is a member of an object
  std::string text{};              // a number's is as it was written, so that it is rounded only once
  std::vector<JsonValue> items{};  // of a list or an object

  static JsonValue boolean(bool value) { return {.kind = Kind::Bool, .text = value ? "true" : "false"}; }
  static JsonValue string(std::string_view value) { return {.kind = Kind::Text, .text = std::string(value)}; }
  static JsonValue whole(std::int64_t value) { return {.kind = Kind::Number, .text = std::to_string(value)}; }
  static JsonValue number(float value);
  static JsonValue number(double value);
  static JsonValue list() { return {.kind = Kind::List}; }
  static JsonValue object() { return {.kind = Kind::Object}; }

  bool isNumber() const { return kind == Kind::Number; }
  bool isText() const { return kind == Kind::Text; }
  bool isList() const { return kind == Kind::List; }
  bool isObject() const { return kind == Kind::Object; }

  // Of a number. One that is too large is infinite.
  float asFloat() const;
  double asDouble() const;

  // An object's first member with this key, in any letter case, or null.
  const JsonValue* find(std::string_view name) const;

  // Both append. A member that has that key already stays, and is the one that find() gives.
  JsonValue& add(JsonValue item);
  JsonValue& set(std::string_view name, JsonValue member);

  // Short enough for a message, such as `"abc"`, `12` or `a list of 4`.
  std::string describe() const;
};

// Comments are allowed. Lines count from `firstLine`; with 0, every line is 0. Duplicate keys are all kept.
Result<JsonValue> parseLevelJson(std::string_view text, const std::string& file, int firstLine = 1);

// Indented, with what fits on one line kept there.
std::string formatJson(const JsonValue& value);

// With no line breaks.
std::string compactJson(const JsonValue& value);

bool isUtf8(std::string_view text);

}  // namespace tercet::detail
