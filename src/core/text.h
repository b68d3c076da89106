#pragma once

#include <tercet/core/result.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tercet::detail {

// Only ASCII letters fold, so that results never depend on the locale.
constexpr char foldCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
std::string folded(std::string_view text);
bool sameIgnoringCase(std::string_view a, std::string_view b);

// Without the spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

// FNV-1a, which is the same everywhere.
constexpr std::uint64_t stableHash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

// The same bytes, with no decoding.
inline std::string_view asText(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// A text file's bytes (UTF-8 or UTF-16, with or without a byte order mark) as UTF-8 with "\n" line ends.
// `name` stands for the file in an error.
Result<std::string> decodeText(std::span<const std::byte> bytes, const std::string& name);

// `text` with its control characters spelled out, so that a name from a file cannot drive the terminal.
std::string printable(std::string_view text);

}  // namespace tercet::detail
