#include "import/fbx/record.h"

#include <cmath>

namespace tercet::detail::fbx {
namespace {

// The length of the UTF-8 character that starts `text`, or 0 if there is none.
std::size_t characterLength(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  const int lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const int lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  const int highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (byte(1) < lowest || byte(1) > highest) return 0;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (std::size_t i = 2; i < length; ++i) {
    if ((byte(i) & 0xc0) != 0x80) return 0;
  }
  return length;
}

}  // namespace

const Record& Record::operator[](std::string_view child) const {
  static const Record none;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found == children.end() ? none : *found;
}

std::int64_t Record::integer(std::size_t index, std::int64_t fallback) const {
  if (index >= values.size()) return fallback;
  if (const auto* whole = std::get_if<std::int64_t>(&values[index])) return *whole;
  if (!std::holds_alternative<double>(values[index])) return fallback;
  return static_cast<std::int64_t>(std::clamp(number(index), -9e18, 9e18));
}

double Record::number(std::size_t index, double fallback) const {
  if (index >= values.size()) return fallback;
  if (const auto* whole = std::get_if<std::int64_t>(&values[index])) return static_cast<double>(*whole);
  const auto* real = std::get_if<double>(&values[index]);
  if (real && !std::isfinite(*real)) {
    refuseAt(*this, "\"{}\" is NaN or infinite", excerpt(cleanText(text().empty() ? name : text())));
  }
  return real ? *real : fallback;
}

std::string_view Record::text(std::size_t index) const {
  const auto* found = index < values.size() ? std::get_if<std::string_view>(&values[index]) : nullptr;
  return found ? *found : std::string_view();
}

void checkVersion(std::int64_t version) {
  if (version >= 7000 && version < 8000) return;
  refuse("is FBX {}.{}, and only FBX 7 is read; export it again as FBX 2011 to 2020", version / 1000,
         version / 100 % 10);
}

std::string cleanText(std::string_view text) {
  constexpr std::string_view kQuote = "&quot;";  // the only escape that FBX has
  std::string clean;
  while (!text.empty() && clean.size() + 4 <= kMaxNameBytes) {
    std::size_t length = characterLength(text);
    if (text.starts_with(kQuote)) {
      clean += '"';
      length = kQuote.size();
    } else if (length > 0) {
      clean += text.substr(0, length);
    } else {
      // Older programs wrote the system's code page, of which Latin-1 is the likeliest.
      const auto code = static_cast<unsigned char>(text[0]);
      clean += {static_cast<char>(0xc0 | code >> 6), static_cast<char>(0x80 | (code & 0x3f))};
      length = 1;
    }
    text.remove_prefix(length);
  }
  return clean;
}

}  // namespace tercet::detail::fbx
