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

bool NameIndex::Alphabetical::operator()(std::string_view a, std::string_view b) const {
  const auto folded = [](char c) { return static_cast<unsigned char>(foldCase(c)); };
  return std::ranges::lexicographical_compare(a, b, {}, folded, folded);
}

void NameIndex::set(std::uint32_t slot, std::string_view name) {
  if (name == this->name(slot)) return;
  if (named_[slot].spelling) {
    const std::string kept(name);  // `name` may be a part of the one that is going
    remove(slot, std::exchange(named_.edit(slot), {}));
    return set(slot, kept);
  }
  longest_ = std::max(longest_, name.size());
  auto found = index_.find(name);
  if (found == index_.end()) {
    found = index_.try_emplace(std::string(name)).first;
    if (sorted_) sorted_->insert(found->first);
  }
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

void NameIndex::forEachStartingWith(std::string_view prefix, FunctionRef<void(std::uint32_t first)> visit) {
  if (!sorted_) {
    sorted_.emplace();
    for (const auto& entry : index_) sorted_->insert(entry.first);
  }
  for (auto name = sorted_->lower_bound(prefix); name != sorted_->end(); ++name) {
    if (!sameIgnoringCase(name->substr(0, prefix.size()), prefix)) return;
    visit(first(*name));
  }
}

void NameIndex::remove(std::uint32_t slot, const Named& named) {
  const auto found = index_.find(*named.spelling);
  Namesakes& namesakes = found->second;
  (namesakes.first == slot ? namesakes.first : named_.edit(named.previous).next) = named.next;
  (namesakes.last == slot ? namesakes.last : named_.edit(named.next).previous) = named.previous;
  if (namesakes.first != kNone) return;
  if (sorted_) sorted_->erase(found->first);
  index_.erase(found);
}

}  // namespace tercet::detail
