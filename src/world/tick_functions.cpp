#include "world/tick_functions.h"

#include <algorithm>

namespace tercet::detail {

TickId TickFunctions::add(std::function<void(float)> function, const TickOptions& options) {
  if (!function) fail("everyTick() was given no function");
  added_.push_back({TickId{++lastId_}, std::move(function), options});
  return added_.back().id;
}

void TickFunctions::cancel(TickId id) {
  for (std::vector<Entry>* list : {&entries_, &added_}) {
    const auto found = std::ranges::lower_bound(*list, id, {}, &Entry::id);
    if (found != list->end() && found->id == id) found->cancelled = true;
  }
}

void TickFunctions::beginTick() {
  std::ranges::move(added_, std::back_inserter(entries_));
  added_.clear();
  // What a function captured may add or cancel others as it goes, so it goes while the list is whole.
  for (Entry& entry : entries_) {
    if (entry.ended()) entry.function = nullptr;
  }
  std::erase_if(entries_, [](const Entry& entry) { return !entry.function; });
}

void TickFunctions::run(bool late, float seconds, bool paused) {
  for (const Entry& entry : entries_) {
    if (paused && !entry.options.whilePaused) continue;
    if (entry.options.late == late && !entry.ended()) entry.function(seconds);
  }
}

}  // namespace tercet::detail
