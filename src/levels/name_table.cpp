#include "levels/name_table.h"

#include <algorithm>

#include "core/text.h"
#include "levels/wording.h"

namespace tercet::detail {

void NameTable::add(std::string_view name, std::uint32_t index, const ClassView* objectClass) {
  if (name.empty()) return;
  entries_.push_back({folded(name), index, name, objectClass});
  if (index >= byIndex_.size()) byIndex_.resize(std::size_t{index} + 1);
  byIndex_[index] = name;
}

void NameTable::sort() {
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::tie(entry.folded, entry.index); });
}

bool NameTable::matches(std::string_view pattern, std::string_view name) {
  if (!pattern.ends_with('*')) return sameIgnoringCase(pattern, name);
  pattern.remove_suffix(1);
  return !name.empty() && sameIgnoringCase(pattern, name.substr(0, pattern.size()));
}

std::vector<NameTable::Entry>::const_iterator NameTable::firstFrom(std::string_view name, std::uint32_t index) const {
  return std::ranges::lower_bound(entries_, std::pair(name, index), {}, [](const Entry& entry) {
    return std::pair(std::string_view(entry.folded), entry.index);
  });
}

void NameTable::find(std::string_view pattern, std::uint32_t begin, std::uint32_t end,
                     std::vector<std::uint32_t>& found) const {
  if (pattern.ends_with('*')) return findByPrefix(pattern, begin, end, found);
  const std::string name = folded(pattern);
  for (auto at = firstFrom(name, begin); at != entries_.end() && at->folded == name && at->index < end; ++at) {
    found.push_back(at->index);
  }
}

// It goes through the names that begin so, or the numbers, whichever are fewer.
void NameTable::findByPrefix(std::string_view pattern, std::uint32_t begin, std::uint32_t end,
                             std::vector<std::uint32_t>& found) const {
  const auto first = firstFrom(folded(pattern.substr(0, pattern.size() - 1)), 0);
  const auto last =
      std::partition_point(first, entries_.end(), [&](const Entry& entry) { return matches(pattern, entry.folded); });
  if (last - first > std::ptrdiff_t{end} - begin) {
    for (std::uint32_t index = begin; index < end && index < byIndex_.size(); ++index) {
      if (matches(pattern, byIndex_[index])) found.push_back(index);
    }
    return;
  }
  const std::ptrdiff_t before = std::ssize(found);
  for (auto at = first; at != last; ++at) {
    if (at->index >= begin && at->index < end) found.push_back(at->index);
  }
  std::sort(found.begin() + before, found.end());
}

std::span<const NameTable::Entry* const> NameTable::samples(std::string_view pattern) {
  const auto [known, isNew] = samples_.try_emplace(folded(pattern));
  std::vector<const Entry*>& found = known->second;
  if (!isNew) return found;
  const std::string_view start = std::string_view(known->first).substr(0, pattern.size() - pattern.ends_with('*'));
  for (auto at = firstFrom(start, 0); at != entries_.end() && matches(pattern, at->folded); ++at) {
    if (std::ranges::count(found, at->objectClass, &Entry::objectClass) == 0) found.push_back(&*at);
  }
  return found;
}

std::string NameTable::suggest(std::string_view wrong) {
  auto from = entries_.cbegin(), to = entries_.cend();
  if (comparisonsLeft_ >= entries_.size()) {
    comparisonsLeft_ -= entries_.size();
  } else {
    constexpr std::ptrdiff_t kNeighbours = 4;
    const auto place = firstFrom(folded(wrong), 0);
    from = place - std::min(kNeighbours, place - from);
    to = place + std::min(kNeighbours, to - place);
  }
  std::vector<std::string_view> names;
  for (; from != to; ++from) {
    if (names.empty() || names.back() != from->name) names.push_back(from->name);
  }
  return advice(wrong, names);
}

}  // namespace tercet::detail
