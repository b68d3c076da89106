#pragma once

#include <tercet/core/color.h>

#include "levels/json.h"
#include "levels/wording.h"

namespace tercet::detail {

// Takes typed values out of one file's JSON. What is wrong is noted and leaves the output as it was, so that reading
// goes on and one pass finds every mistake.
class FieldReader {
 public:
  FieldReader(std::string file, std::vector<Error>& mistakes) : file_(std::move(file)), mistakes_(mistakes) {}

  std::string place{};           // put before each cause, as in `node "door": `
  bool numbersAreBools = false;  // 0 and 1, as Blender writes them; a number then passes for text too

  const std::string& file() const { return file_; }
  std::size_t mistakeCount() const { return mistakes_.size(); }
  void forgetMistakesAfter(std::size_t count) { mistakes_.resize(count); }

  // These return false.
  bool mistake(const JsonValue& at, std::string_view cause);
  bool mustBe(const JsonValue& value, std::string_view wanted);

  // Whether it is an object. Keys that come twice are noted, and in the second form so are those not in `keys`.
  bool isObject(const JsonValue& value);
  bool isObject(const JsonValue& value, std::string_view what, Words keys);
  bool isList(const JsonValue& value) { return value.isList() || mustBe(value, "a list in [ ]"); }

  // The one of `kinds` that the object has as a key.
  const JsonValue* kindOf(const JsonValue& object, std::string_view what, Words kinds);

  bool read(const JsonValue& value, bool& out);
  bool read(const JsonValue& value, float& out);
  bool read(const JsonValue& value, std::string& out);
  bool read(const JsonValue& value, Vec2& out) { return readFloats(value, {&out.x, 2}); }
  bool read(const JsonValue& value, Vec3& out) { return readFloats(value, {&out.x, 3}); }
  bool read(const JsonValue& value, Vec4& out) { return readFloats(value, {&out.x, 4}); }
  bool read(const JsonValue& value, Color& out);
  bool read(const JsonValue& value, Quat& out);
  bool readAmount(const JsonValue& value, float& out);  // 0 or more
  bool readAngle(const JsonValue& value, float& out);
  bool readWhole(const JsonValue& value, std::int64_t& out, std::int64_t lowest, std::int64_t highest);
  bool readChoice(const JsonValue& value, Words choices, std::size_t& out);

  // Exactly out.size() numbers.
  bool readFloats(const JsonValue& value, std::span<float> out);

  // Numbers in groups of `width`, each group in brackets or all in one run.
  bool readArray(const JsonValue& value, std::size_t width, std::vector<float>& out);
  bool readIndices(const JsonValue& value, std::size_t vertices, std::vector<std::uint32_t>& out);

  template <class T>
  void member(const JsonValue& object, std::string_view key, T& out) {
    if (const JsonValue* value = object.find(key)) read(*value, out);
  }

  template <class Enum>
  void choice(const JsonValue& object, std::string_view key, Words choices, Enum& out) {
    std::size_t index = 0;
    if (const JsonValue* value = object.find(key); value && readChoice(*value, choices, index)) out = Enum(index);
  }

 private:
  std::string file_;
  std::vector<Error>& mistakes_;
};

}  // namespace tercet::detail
