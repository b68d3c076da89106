#include "levels/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.h"
#include "levels/wording.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kJsonColumns = 120;

template <class Real>
JsonValue shortestNumber(Real value) {
  // A parser takes "-0" for the integer 0.
  return {.kind = JsonValue::Kind::Number,
          .text = value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value)};
}

void appendQuoted(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      out += {'\\', c};
    } else if (c == '\n') {
      out += "\\n";
    } else if (static_cast<unsigned char>(c) < 0x20) {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  out += '"';
}

void appendKey(std::string& out, const JsonValue& owner, const JsonValue& item) {
  if (!owner.isObject()) return;
  appendQuoted(out, item.key);
  out += ": ";
}

// Gives up, and returns false, once `out` is longer than `most`.
bool appendOnOneLine(std::string& out, const JsonValue& value, std::size_t most) {
  if (value.text.size() > most) return false;
  if (value.isText()) {
    appendQuoted(out, value.text);
  } else if (value.isList() || value.isObject()) {
    out += value.isList() ? '[' : '{';
    for (const JsonValue& item : value.items) {
      if (&item != value.items.data()) out += ", ";
      appendKey(out, value, item);
      if (!appendOnOneLine(out, item, most)) return false;
    }
    out += value.isList() ? ']' : '}';
  } else {
    out += value.kind == JsonValue::Kind::Null ? "null" : value.text;
  }
  return out.size() <= most;
}

void appendIndented(std::string& out, const JsonValue& value, std::size_t indent) {
  const std::size_t start = out.size();
  const std::size_t most = value.items.empty() ? std::string::npos : out.rfind('\n') + kJsonColumns;
  if (appendOnOneLine(out, value, most)) return;
  out.resize(start);

  out += value.isList() ? '[' : '{';
  std::size_t lineStart = 0;
  for (const JsonValue& item : value.items) {
    const bool first = &item == value.items.data();
    if (!first) out += ',';
    if (!first && value.isList() && item.isNumber() && out.size() - lineStart + item.text.size() + 2 < kJsonColumns) {
      out += ' ';
    } else {
      lineStart = out.size();
      out.append("\n").append(indent + 2, ' ');
    }
    appendKey(out, value, item);
    appendIndented(out, item, indent + 2);
  }
  out.append("\n").append(indent, ' ') += value.isList() ? ']' : '}';
}

}  // namespace

JsonValue JsonValue::number(float value) { return shortestNumber(value); }
JsonValue JsonValue::number(double value) { return shortestNumber(value); }

float JsonValue::asFloat() const {
  float value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc()) return value;
  const double wide = asDouble();
  return std::abs(wide) < 1 ? static_cast<float>(wide) : wide < 0 ? -INFINITY : INFINITY;
}

// The parser has refused what is too large for a double, and what is too small stays 0.
double JsonValue::asDouble() const {
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

const JsonValue* JsonValue::find(std::string_view name) const {
  if (!isObject()) return nullptr;
  const auto found =
      std::ranges::find_if(items, [&](const JsonValue& item) { return sameIgnoringCase(item.key, name); });
  return found == items.end() ? nullptr : &*found;
}

JsonValue& JsonValue::add(JsonValue item) {
  items.push_back(std::move(item));
  return *this;
}

JsonValue& JsonValue::set(std::string_view name, JsonValue member) {
  member.key = name;
  return add(std::move(member));
}

std::string JsonValue::describe() const {
  if (isText()) return inQuotes(text);
  if (std::string whole; appendOnOneLine(whole, *this, 40)) return whole;
  return isList() ? fmt::format("a list of {}", items.size()) : isObject() ? "an object" : "a very long number";
}

std::string formatJson(const JsonValue& value) {
  std::string out;
  appendIndented(out, value, 0);
  return out += '\n';
}

std::string compactJson(const JsonValue& value) {
  std::string out;
  appendOnOneLine(out, value, std::string::npos);
  return out;
}

}  // namespace tercet::detail
