#pragma once

#include "core/held_bytes.h"
#include "reflect/event.h"
#include "scene/scene_graph.h"

namespace tercet::detail {

// Is told what an EventQueue does, and changes nothing in the world.
class EventWatcher {
 public:
  // What is queued while this is true comes from the user, and not from the game.
  bool byHand = false;

  virtual void fired(const Fanout& fanout) = 0;
  virtual void queued(const Event& event) = 0;

  // `receiver` is null if the target named nothing that has the input. Each is followed by delivered(), unless the
  // input throws, and every run by runEnded().
  virtual void delivering(const Event& event, const Spatial* receiver, const Value& value) = 0;
  virtual void delivered() = 0;
  virtual void runEnded() = 0;

  // It is watching no longer, and must not use the queue again.
  virtual void worldEnded() = 0;

 protected:
  ~EventWatcher() = default;
};

// A world's connections, and the deliveries that they have fired and that wait for their tick.
class EventQueue {
 public:
  EventQueue(SceneGraph& graph, const std::uint64_t& tick, double tickRate, bool traces)
      : graph_(graph), tick_(tick), tickRate_(tickRate), traces_(traces) {}

  SceneGraph& graph() { return graph_; }
  void setTraces(bool traces) { traces_ = traces; }

  // ---- The private parts of views

  static OutputBase& outputOf(const OutputView& view, Spatial& object) { return view.find_(object); }
  static const InputView* declaredInput(const ClassView& objectClass, const MethodKey& key);
  static std::unique_ptr<InputView> undeclaredInput(ValueType taken, Handler handle);

  // ---- Connections. A route has been checked.

  ConnectionId connect(OutputBase& output, Route route);
  void disconnect(ConnectionId id);
  void cancel(ConnectionId id);
  void cancelFrom(const Ref<Spatial>& source);
  std::vector<Connection> connections(const Ref<Spatial>& source) const;

  // Moves the last of its source's to this place in connections(), and in the order of firing.
  void placeAt(ConnectionId id, std::size_t index);

  // Those that have ended and wait to be used again too; see Link::isConnected().
  const std::deque<Link>& links() { return links_.all(); }

  // Its output is being destructed.
  void release(Fanout& fanout);

  // Ends every connection and delivery, for the end of the world.
  void clear();

  // After a change of level: drops the deliveries that come from, or with no source go to, anything but a live object.
  void dropOrphans();

  // From now on the set-up's connections to code outlast their ends, for a saved game to bring back.
  void keepSetUp();

  // ---- Deliveries

  void fire(Fanout& fanout, const Value& value, const Ref<Spatial>& activator);
  void send(Route route, const Ref<Spatial>& activator);

  // Makes those that are due, and those that they cause with no delay. Returns how many there were.
  std::size_t run();

  Ref<Spatial> caller() const { return current_ == kNone ? nullptr : ready_[current_].link->source; }
  Ref<Spatial> activator() const { return current_ == kNone ? nullptr : ready_[current_].activator; }
  std::vector<Delivery> waiting() const;

  std::size_t heldBytes() const { return heldBy(links_, ready_, delayed_, admitted_, merged_, values_); }

  // ---- Watching

  // There is one at most; null for none.
  void setWatcher(EventWatcher* watcher) { watcher_ = watcher; }
  EventWatcher* watcher() const { return watcher_; }

  // From now on, the output tells of firing even if it has no connection.
  Fanout& fanoutOf(OutputBase& output);

 private:
  friend class WiringRestorer;
  friend struct SavedWiring;

  struct SetUpRoute {
    Route route;  // it has its code only while that is to be kept
    std::weak_ptr<InputView> code;
    bool hasCode;
    std::ptrdiff_t outputOffset;  // from its source, for an output that is not declared
  };

  void noteSetUpRoute(OutputBase& output, Route& route);
  Link& addLink(Route route, Fanout* fanout);
  void setDelay(Link& link, float seconds) const;
  void enqueue(Link& link, const Value& value, const Ref<Spatial>& activator);
  void cancel(Link& link);
  void dropCancelled();
  const Value& valueOf(const Event& event) const;
  std::uint32_t keepValue(const Value& value);
  void releaseValue(std::uint32_t& place);

  void admitDelayed();
  bool mustCut(const Event& event);
  void reportTooManyChained();
  void deliver(const Event& event);
  void findReceivers(const Event& event);
  bool deliverToLookedUp(const Event& event);
  void deliverTo(Spatial& receiver, const Event& event);
  void callInput(Spatial& receiver, Link& link, const Value& value);
  void finishRun();

  SceneGraph& graph_;
  const std::uint64_t& tick_;
  double tickRate_;
  bool traces_;
  EventWatcher* watcher_ = nullptr;

  Links links_;
  std::vector<SetUpRoute> setUpRoutes_;
  std::vector<Event> ready_;    // due in the next run, in order; a run keeps those it has made, as the causes of others
  std::vector<Event> delayed_;  // a heap
  std::vector<Event> admitted_, merged_;
  std::deque<Value> values_;  // they stay where they are while an input reads one
  std::vector<std::uint32_t> freeValues_;
  std::vector<Ref<Spatial>> receivers_;
  std::uint64_t queued_ = 0, lastRunTick_ = 0;
  std::size_t cancelled_ = 0;  // since delayed_ was last cleared of such

  // Of the run under way.
  std::uint32_t current_ = kNone;  // in ready_
  std::size_t delivered_ = 0, chained_ = 0;
  bool reportedCut_ = false;
};

}  // namespace tercet::detail
