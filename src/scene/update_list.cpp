#include "scene/update_list.h"

#include <algorithm>
#include <iterator>

#include "scene/scene_graph.h"

namespace tercet::detail {
namespace {

bool isDue(const SceneGraph& graph, std::uint32_t slot) { return graph.alive(slot) && graph.object(slot)->awake(); }

}  // namespace

void UpdateList::add(std::uint32_t slot) {
  states_.edit(slot).order = ++spawns_;
  wake(slot);
}

void UpdateList::moveToEnd(std::uint32_t slot) {
  if (order(slot) == 0) return;
  remove(slot);
  add(slot);
}

void UpdateList::wake(std::uint32_t slot) {
  if (states_[slot].order == 0 || states_[slot].listed) return;
  states_.edit(slot).listed = true;
  newcomers_.push_back({states_[slot].order, slot});
}

std::size_t UpdateList::run(const SceneGraph& graph, float seconds) {
  std::size_t count = 0;
  const auto update = [&](std::uint32_t slot) {
    if (!isDue(graph, slot)) return;
    states_.edit(slot).lastRun = run_;
    graph.object(slot)->update(seconds);
    ++count;
  };
  for (const Entry& entry : entries_) {
    if (graph.hierarchy.parent(entry.slot) == kRootSlot) {  // which has no update()
      if (const State& state = states_[entry.slot]; state.admitted && state.lastRun != run_) update(entry.slot);
      continue;
    }
    // An ancestor that has had its turn has had its own ancestors' too.
    chain_.clear();
    int depth = 0;
    for (std::uint32_t at = entry.slot; at != kNone && states_[at].lastRun != run_; at = graph.hierarchy.parent(at)) {
      if (states_[at].admitted) {
        chain_.push_back(at);
      } else if (++depth > Hierarchy::kShallowDepth) {
        states_.edit(at).lastRun = run_;  // so that a long chain is walked once
      }
    }
    for (; !chain_.empty(); chain_.pop_back()) update(chain_.back());
  }
  return count;
}

void UpdateList::beginTick(const SceneGraph& graph) {
  ++run_;
  if (!std::exchange(anyIdle_, false) && newcomers_.empty() && graph.doomedSlots().empty()) return;
  if (!newcomers_.empty()) {
    std::ranges::sort(newcomers_, {}, &Entry::order);
    merged_.clear();
    std::ranges::merge(entries_, newcomers_, std::back_inserter(merged_), {}, &Entry::order, &Entry::order);
    entries_.swap(merged_);
    newcomers_.clear();
  }
  std::erase_if(entries_, [&](const Entry& entry) {
    if (states_[entry.slot].order != entry.order) return true;
    State& state = states_.edit(entry.slot);
    state.listed = state.admitted = isDue(graph, entry.slot);
    return !state.listed;
  });
}

}  // namespace tercet::detail
