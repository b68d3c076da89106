#include "import/import_limits.h"

#include <algorithm>

#include "assets/loading/load_queue.h"

namespace tercet::detail {

void Budget::spend(std::uint64_t amount) {
  if (loadAbandoned()) refuse("was no longer wanted");
  if (amount > limit_.most - spent_) refuse("is over the limit of {} {}", limit_.most, limit_.what);
  spent_ += amount;
}

void Warnings::add(std::string message) {
  if (messages_.size() > kMaxWarnings || std::ranges::find(messages_, message) != messages_.end()) return;
  messages_.push_back(messages_.size() < kMaxWarnings ? std::move(message) : "further warnings are not shown");
}

std::string excerpt(std::string_view text) {
  std::size_t length = 120;
  if (text.size() <= length) return std::string(text);
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;  // never half a UTF-8 character
  return std::string(text.substr(0, length)) + "...";
}

}  // namespace tercet::detail
