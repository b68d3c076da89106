#include "world/tick_functions.h"

#include <algorithm>
#include <map>

#include "scene/scene_graph.h"

namespace tercet::detail {

TickId TickFunctions::add(std::function<void(float)> function, const TickOptions& options) {
  if (!function) fail("everyTick() was given no function");
  added_.push_back({TickId{++lastId_}, std::move(function), options, origins_ && origins_->inRepeatedOnSpawn(),
                    origins_ && origins_->inSetUpCode() ? setUpCount_++ : kNone});
  return added_.back().id;
}

void TickFunctions::cancel(TickId id) {
  for (std::vector<Entry>* list : {&entries_, &added_}) {
    const auto found =
        shuffled_ ? std::ranges::find(*list, id, &Entry::id) : std::ranges::lower_bound(*list, id, {}, &Entry::id);
    if (found != list->end() && found->id == id) found->cancelled = true;
  }
}

void TickFunctions::takeInAdded() {
  std::ranges::move(added_, std::back_inserter(entries_));
  added_.clear();
}

void TickFunctions::retire(Entry& entry) {
  std::function<void(float)> function = std::exchange(entry.function, nullptr);
  if (entry.setUpNumber != kNone && origins_->keepsSetUp)
    resting_.push_back({entry.id, std::move(function), entry.options, false, entry.setUpNumber});
}

void TickFunctions::beginTick() {
  takeInAdded();
  // What a function captured may add or cancel others as it goes, so it goes while the list is whole.
  for (Entry& entry : entries_) {
    if (entry.ended()) retire(entry);
  }
  std::erase_if(entries_, [](const Entry& entry) { return !entry.function; });
}

void TickFunctions::run(bool late, float seconds, bool paused) {
  for (const Entry& entry : entries_) {
    if (paused && !entry.options.whilePaused) continue;
    if (entry.options.late == late && !entry.ended()) entry.function(seconds);
  }
}

TickFunctions::Mark TickFunctions::markOf(const Entry& entry) {
  if (entry.setUpNumber != kNone) return {entry.setUpNumber};
  return {kNone, entry.options.owner ? SceneGraph::slotOf(*entry.options.owner) : kNone, entry.options.late};
}

TickFunctions::Saved TickFunctions::save() const {
  Saved saved{setUpCount_};
  for (const std::vector<Entry>* list : {&entries_, &added_}) {
    for (const Entry& entry : *list) {
      if (!entry.ended()) saved.live.push_back(markOf(entry));
    }
  }
  return saved;
}

void TickFunctions::suspend() {
  takeInAdded();
  for (Entry& entry : entries_) retire(entry);
  entries_.clear();
}

std::vector<TickFunctions::Mark> TickFunctions::resume(const Saved& saved) {
  // Numbers say nothing of another set-up's functions, so those all run, and first.
  const bool sameSetUp = saved.setUpCount == setUpCount_;
  std::multimap<Mark, std::size_t> places;
  for (std::size_t i = 0; i < saved.live.size(); ++i) {
    if (sameSetUp || saved.live[i].setUpNumber == kNone) places.emplace(saved.live[i], i + 1);
  }
  takeInAdded();
  std::vector<Entry> candidates = std::exchange(resting_, {});
  std::ranges::sort(candidates, {}, &Entry::id);
  std::ranges::move(entries_, std::back_inserter(candidates));
  entries_.clear();

  std::multimap<std::size_t, Entry> ordered;
  for (Entry& entry : candidates) {
    const Mark mark = markOf(entry);
    const auto place = places.lower_bound(mark);
    if (place != places.end() && place->first == mark && !entry.ended()) {
      ordered.emplace(places.extract(place).mapped(), std::move(entry));
    } else if (entry.setUpNumber != kNone && sameSetUp) {
      resting_.push_back(std::move(entry));
    } else {
      ordered.emplace(mark.setUpNumber != kNone ? 0 : saved.live.size() + 1, std::move(entry));
    }
  }
  for (auto& [place, entry] : ordered) entries_.push_back(std::move(entry));
  shuffled_ = !std::ranges::is_sorted(entries_, {}, &Entry::id);

  std::vector<Mark> lost;
  lost.reserve(places.size());
  for (const auto& [mark, place] : places) lost.push_back(mark);
  return lost;
}

}  // namespace tercet::detail
