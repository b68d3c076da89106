// A world's connections and waiting deliveries, as a saved game has them.
#pragma once

#include <unordered_set>

#include "reflect/event_queue.h"

namespace tercet::detail {

struct SavedLink {
  Ref<Spatial> source{}, target{};
  std::string output{}, targetName{}, input{};
  Value parameter{};
  float delay = 0;
  int times = kEveryTime;
  bool connected = false;  // if not, it is only the way of some deliveries
  bool needsCode = false;  // it goes to a lambda, or one of its ends is not declared
  std::uint32_t setUpNumber = kNone;
};

struct SavedEvent {
  std::uint32_t link = 0;
  std::uint64_t due = 0, order = 0;
  bool delayed = false;
  Value value{};
  Ref<Spatial> activator{};
};

struct SavedWiring {
  std::vector<SavedLink> links{};  // each source's are in their order
  std::vector<SavedEvent> events{};
  std::uint64_t queued = 0, lastRunTick = 0, setUpCount = 0;

  static SavedWiring of(EventQueue& queue);
};

// Gives a queue the saved wiring in place of its own. What needs code is found among what the set-up, the
// constructors and onLoad() have connected.
class WiringRestorer {
 public:
  WiringRestorer(EventQueue& queue, SavedWiring saved) : queue_(queue), saved_(std::move(saved)) {}

  // Ends every connection and delivery. Unlike EventQueue::clear(), it leaves the set-up's to be made again.
  static void empty(EventQueue& queue);

  void beforeHooks();

  // Gives those that could not be made.
  std::vector<SavedLink> afterHooks();

 private:
  static void dropDeliveries(EventQueue& queue);

  Link* findExisting(const SavedLink& saved, bool pastTaken);
  Link* makeFromSetUp(std::uint32_t number, bool connected);
  Link* makeByNames(const SavedLink& saved);
  void adopt(std::size_t index, Link& link);
  void requeue(const std::vector<Link*>& found);
  void dropUnsaved();

  EventQueue& queue_;
  SavedWiring saved_;
  std::vector<ConnectionId> made_;  // for each saved link; 0 while there is none
  std::unordered_set<ConnectionId> taken_;
};

}  // namespace tercet::detail
