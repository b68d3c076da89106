#include "scene/name_index.h"

#include <algorithm>

#include "core/text.h"

namespace tercet::detail {

std::size_t NameIndex::Folded::operator()(std::string_view name) const {
  std::size_t hash = 0;
  for (const char c : name) hash = hash * 131 + static_cast<unsigned char>(foldCase(c));
  return hash;
}

bool NameIndex::Folded::operator()(std::string_view a, std::string_view b) const { return sameIgnoringCase(a, b); }

void NameIndex::set(std::uint32_t slot, std::string_view name) {
  if (name == this->name(slot)) return;
  if (named_[slot].spelling) {
    const std::string kept(name);  // `name` may be a part of the one that is going
    remove(slot, std::exchange(named_.edit(slot), {}));
    return set(slot, kept);
  }
  longest_ = std::max(longest_, name.size());
  auto found = index_.find(name);
  if (found == index_.end()) found = index_.try_emplace(std::string(name)).first;
  Namesakes& namesakes = found->second;
  const auto spelling = std::ranges::find(namesakes.spellings, name);
  named_.edit(slot) = {spelling != namesakes.spellings.end() ? &*spelling : &namesakes.spellings.emplace_front(name),
                       namesakes.last};
  (namesakes.last == kNone ? namesakes.first : named_.edit(namesakes.last).next) = slot;
  namesakes.last = slot;
}

std::uint32_t NameIndex::first(std::string_view name) const {
  if (name.size() > longest_) return kNone;
  const auto found = index_.find(name);
  return found == index_.end() ? kNone : found->second.first;
}

void NameIndex::remove(std::uint32_t slot, const Named& named) {
  const auto found = index_.find(*named.spelling);
  Namesakes& namesakes = found->second;
  (namesakes.first == slot ? namesakes.first : named_.edit(named.previous).next) = named.next;
  (namesakes.last == slot ? namesakes.last : named_.edit(named.next).previous) = named.previous;
  if (namesakes.first == kNone) index_.erase(found);
}

}  // namespace tercet::detail
