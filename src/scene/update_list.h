#pragma once

#include <vector>

#include "core/column.h"

namespace tercet::detail {

class SceneGraph;

// The awake objects that have an update(), in the order of spawning.
class UpdateList {
 public:
  void add(std::uint32_t slot);
  void remove(std::uint32_t slot) {
    anyIdle_ |= states_[slot].listed;
    states_.reset(slot);
  }

  // It grows with each spawn. 0 for a slot that has no update().
  std::uint64_t order(std::uint32_t slot) const { return states_[slot].order; }
  void moveToEnd(std::uint32_t slot);

  // After an object's `asleep` has been cleared.
  void wake(std::uint32_t slot);

  // After it has been set.
  void putToSleep(std::uint32_t slot) { anyIdle_ |= states_[slot].listed; }

  // Takes in those spawned or woken since the last tick began, and drops those destroyed or asleep.
  void beginTick(const SceneGraph& graph);

  // Those spawned or woken since this tick began, in order.
  std::size_t newcomerCount() const { return newcomers_.size(); }
  std::uint32_t newcomer(std::size_t index) const { return newcomers_[index].slot; }

  // Updates each once, after its ancestors, and returns how many there were.
  std::size_t run(const SceneGraph& graph, float seconds);

  std::size_t heldBytes() const { return heldBy(states_, entries_, newcomers_, merged_, chain_); }

 private:
  struct State {
    std::uint64_t order = 0;  // of spawning; 0 for a slot that has no update()
    std::uint64_t lastRun = 0;
    bool listed = false;    // in entries_ or newcomers_
    bool admitted = false;  // in entries_
  };
  struct Entry {
    std::uint64_t order;
    std::uint32_t slot;
  };

  SparseColumn<State> states_;
  std::vector<Entry> entries_, newcomers_, merged_;
  std::vector<std::uint32_t> chain_;
  std::uint64_t spawns_ = 0, run_ = 0;
  bool anyIdle_ = false;  // some entry may have been removed or put to sleep
};

}  // namespace tercet::detail
