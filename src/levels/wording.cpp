#include "levels/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "reflect/wrong_names.h"

namespace tercet::detail {

bool isAmong(std::string_view word, Words words) {
  return std::ranges::any_of(words, [&](std::string_view other) { return sameIgnoringCase(word, other); });
}

std::string inQuotes(std::string_view text) {
  std::size_t shown = std::min<std::size_t>(text.size(), 120);
  while (shown > 0 && shown < text.size() && (text[shown] & 0xc0) == 0x80) --shown;  // not inside a character
  return fmt::format("\"{}{}\"", text.substr(0, shown), shown < text.size() ? "..." : "");
}

std::string advice(std::string_view wrong, Words right, std::string_view lead) {
  constexpr std::size_t kMostListed = 24;
  std::string nearest = didYouMean(wrong, std::vector<std::string>(right.begin(), right.end()));
  if (lead.empty() || right.empty() || right.size() > kMostListed) return nearest;
  return fmt::format("{} {}: {}.", nearest, lead, fmt::join(right, ", "));
}

}  // namespace tercet::detail
