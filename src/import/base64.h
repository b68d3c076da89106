#pragma once

#include <cstdint>
#include <string_view>

namespace tercet::detail {

// Appends what `text` stands for. Returns false if it had to pass over anything but line ends and the padding at the
// end.
template <class Bytes>
bool appendFromBase64(std::string_view text, Bytes& bytes) {
  const auto digitOf = [](char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
  };
  bool clean = true;
  std::uint32_t bits = 0, held = 0;
  for (const char c : text.substr(0, text.find_last_not_of("= \r\n") + 1)) {
    const int digit = digitOf(c);
    if (digit < 0) {
      if (c == '=') held = 0;
      clean = clean && (c == '\n' || c == '\r');
      continue;
    }
    bits = bits << 6 | static_cast<std::uint32_t>(digit);
    if ((held += 6) >= 8) bytes.push_back(static_cast<typename Bytes::value_type>(bits >> (held -= 8) & 0xff));
  }
  return clean;
}

}  // namespace tercet::detail
