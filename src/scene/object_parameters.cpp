#include "scene/object_parameters.h"

#include <utility>

namespace tercet::detail {

const ParameterValues& ObjectParameters::of(std::uint32_t slot) const {
  const auto found = entries_.find(slot);
  return found == entries_.end() ? none_ : found->second.values;
}

void ObjectParameters::set(std::uint32_t slot, const std::string& name, const ParameterValue& value) {
  const auto [held, added] = entries_[slot].values.try_emplace(name, value);
  if (!added && held->second == value) return;
  held->second = value;
  touch(slot);
}

void ObjectParameters::reset(std::uint32_t slot, std::string_view name) {
  if (!of(slot).contains(name)) return;
  ParameterValues& values = entries_[slot].values;
  values.erase(values.find(name));
  touch(slot);
}

void ObjectParameters::forgetChanges() {
  for (const std::uint32_t slot : changed_) {
    Entry& entry = entries_[slot];
    entry.changed = false;
    if (entry.values.empty()) entries_.erase(slot);
  }
  changed_.clear();
}

void ObjectParameters::clear(std::uint32_t slot) {
  if (const auto found = entries_.find(slot); found != entries_.end()) found->second.values.clear();
  touch(slot);
}

void ObjectParameters::touch(std::uint32_t slot) {
  const auto found = entries_.find(slot);
  if (found != entries_.end() && !std::exchange(found->second.changed, true)) changed_.push_back(slot);
}

}  // namespace tercet::detail
