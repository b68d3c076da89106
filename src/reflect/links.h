#pragma once

#include <deque>
#include <memory>

#include "core/column.h"
#include "core/slab.h"
#include "reflect/connection_rules.h"

namespace tercet::detail {

// It works for a stale Ref too, and gives 0 for an empty one. A Ref shows its slot only as its hash.
inline std::uint32_t slotInRef(const Ref<Spatial>& object) {
  return static_cast<std::uint32_t>(std::hash<Ref<Spatial>>()(object));
}

// What a connection, or one send(), delivers and to whom.
struct Route {
  Ref<Spatial> source{};
  const OutputView* output = nullptr;  // null for a send(), and for an output that is not declared

  TargetKind targetKind = TargetKind::Object;
  Target target{};

  std::string inputName{};
  const InputView* input = nullptr;            // for a target that is looked up, that of the last receiver's class,
  const std::type_info* inputClass = nullptr;  // which is this one
  std::shared_ptr<InputView> code{};           // what `input` points to if it is a lambda or is not declared
  bool toLambda = false;

  Value parameter{};
  float delay = 0;
  int times = kEveryTime;

  std::uint32_t setUpNumber = kNone;  // among the EventQueue's, if the set-up made it and names cannot
};

// A Route in use. It lives while it is connected or has deliveries waiting, and its memory lasts as long as the world.
struct Link : Route {
  struct Neighbours {
    Link *previous = nullptr, *next = nullptr;
  };

  Fanout* fanout = nullptr;  // null unless it is connected
  Neighbours inFanout, inSource;
  std::uint64_t delayTicks = 0;
  std::uint32_t index = 0, generation = 1;
  std::uint32_t waiting = 0;
  std::uint32_t epoch = 0;  // events queued in an earlier one have been cancelled
  bool retired = false, warned = false;

  ConnectionId id() const { return ConnectionId{std::uint64_t{generation} << 32 | index}; }
  Target shownTarget() const { return toLambda ? Target() : target; }
  bool targetIsGone() const { return targetKind == TargetKind::Object && !target.object(); }
  bool isConnected() const { return fanout && !targetIsGone(); }
};

struct LinkList {
  Link *first = nullptr, *last = nullptr;
};

// One output's connections, in the order they were made.
struct Fanout {
  EventQueue& queue;
  LinkList links{};
  std::size_t addsUntilPruning = 0;
};

// Keeps a world's links. One that has ended is freed only by collect(), so until then any of them may be looked at,
// and its lambda may be the one that is running.
class Links {
 public:
  // With no fanout, the caller must queue a delivery for it.
  Link& add(Route route, Fanout* fanout);

  // Null if it has ended.
  Link* find(ConnectionId id);

  // The first of those whose source has, or had, the same slot. The rest follow through `inSource`.
  Link* firstFromSlotOf(const Ref<Spatial>& source) const { return bySource_[slotInRef(source)].first; }

  // Both are connected, and have the same source.
  void moveBefore(Link& link, Link& next);

  void moveToEnd(Link& link);

  // It fires no more. Its waiting deliveries stay.
  void detach(Link& link);

  // To be called when `waiting` has fallen.
  void retireIfDone(Link& link);

  void collect();
  std::deque<Link>& all() { return links_; }

  std::size_t heldBytes() const { return links_.size() * sizeof(Link) + heldBy(free_, retired_, bySource_); }

 private:
  void prune(Fanout& fanout);

  std::deque<Link> links_;
  std::vector<Link*> free_, retired_;
  SparseColumn<LinkList> bySource_;
};

}  // namespace tercet::detail
