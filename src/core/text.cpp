#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

namespace tercet::detail {
namespace {

void appendUtf8(std::string& text, std::uint32_t code) {
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::uint32_t kLead[] = {0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLead[tail] | code >> 6 * tail);
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

Result<std::string> fromUtf16(std::string_view raw, bool bigEndian, const std::string& name) {
  const auto unit = [&](std::size_t at) -> std::uint32_t {
    return static_cast<std::uint8_t>(raw[at + !bigEndian]) * 256u + static_cast<std::uint8_t>(raw[at + bigEndian]);
  };
  std::string text;
  const auto broken = [&] {
    return Error{name, "is UTF-16 with half a character in it; it may be truncated",
                 1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'))};
  };
  for (std::size_t at = 0; at < raw.size(); at += 2) {
    if (at + 1 == raw.size()) return broken();
    std::uint32_t code = unit(at);
    if (code >= 0xd800 && code < 0xe000) {
      if (code >= 0xdc00 || at + 3 >= raw.size() || (unit(at + 2) & 0xfc00) != 0xdc00) return broken();
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    appendUtf8(text, code);
  }
  return text;
}

Result<std::string> asUtf8(std::string_view raw, const std::string& name) {
  const bool zeroFirst = raw.size() >= 2 && raw[0] == 0 && raw[1] != 0;
  const bool zeroSecond = raw.size() >= 2 && raw[0] != 0 && raw[1] == 0;
  if (raw.starts_with("\xfe\xff") || zeroFirst) return fromUtf16(raw, true, name);
  if (raw.starts_with("\xff\xfe") || zeroSecond) return fromUtf16(raw, false, name);
  return std::string(raw);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::string folded(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = foldCase(c);
  return lower;
}

bool sameIgnoringCase(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return foldCase(x) == foldCase(y); });
}

Result<std::string> decodeText(std::span<const std::byte> bytes, const std::string& name) {
  Result<std::string> decoded = asUtf8(asText(bytes), name);
  if (!decoded) return decoded;
  std::string& text = decoded.value();
  std::size_t read = 0, kept = 0;
  while (text.compare(read, 3, "\xef\xbb\xbf") == 0) read += 3;
  for (; read < text.size(); ++read) {
    if (text[read] == '\r' && text[read + 1] == '\n') continue;
    text[kept++] = text[read] == '\r' ? '\n' : text[read];
  }
  text.resize(kept);
  return decoded;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    if ((code < 0x20 && c != '\n') || code == 0x7f) {
      shown += fmt::format("\\x{:02x}", code);
    } else {
      shown += c;
    }
  }
  return shown;
}

}  // namespace tercet::detail
