// Remembers a world's latest deliveries and what caused each, and notices when chosen outputs fire.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "reflect/event_queue.h"

namespace tercet::detail {

inline constexpr std::size_t kLoggedDeliveries = 4096;

// A longer chain keeps its beginning and its end, and counts the steps between.
inline constexpr std::uint32_t kLongestChain = 64;

// An object as it was at the time. The Ref may have gone stale since.
struct LoggedObject {
  Ref<Spatial> object{};
  std::string title{};  // its name, or else its class and slot; empty for none
};

struct LoggedDelivery {
  // How it came of its `cause`.
  enum class Tie : std::uint8_t {
    Direct,    // it was fired inside that delivery
    Later,     // its source fired by itself, as a timer or a door does, and that was the last to reach or wake it
    Activator  // the same, but it was the activator that was last reached, as with a trigger's visitor
  };

  std::uint64_t number = 0;  // from 1, in the order of delivering
  std::uint64_t tick = 0;
  std::optional<std::uint64_t> firedTick{};  // unknown if it was waiting when watching began
  ConnectionId connection{};
  LoggedObject source{}, receiver{}, activator{};  // with no receiver, the title is what the target named
  std::string output{};                            // empty for a send()
  std::string input{};                             // empty for a function
  std::string value{};
  bool arrived = false, toLambda = false;
  bool byHand = false;

  std::shared_ptr<const LoggedDelivery> cause{};  // null for a first cause
  Tie tie = Tie::Direct;
  std::uint64_t stepsLeftOut = 0;  // between its cause and it
  std::uint32_t chainLength = 1;   // as kept

  // Such as `lever OnPressed -> gate Open`.
  std::string text() const;
};

using LoggedPtr = std::shared_ptr<const LoggedDelivery>;

// From the first cause to `last`.
std::vector<LoggedPtr> chainOf(const LoggedPtr& last);

struct Breakpoint {
  Ref<Spatial> object{};
  const OutputView* output = nullptr;

  bool operator==(const Breakpoint&) const = default;
};

// It watches from its construction on, and may outlive the world.
class DeliveryLog final : private EventWatcher {
 public:
  DeliveryLog(EventQueue& events, const std::uint64_t& tick);
  DeliveryLog(const DeliveryLog&) = delete;
  DeliveryLog& operator=(const DeliveryLog&) = delete;
  ~DeliveryLog();

  // The oldest first.
  const std::deque<LoggedPtr>& entries() const { return entries_; }
  void clear() { entries_.clear(); }

  // While it is off, breakpoints still work and a delivery costs next to nothing.
  bool recording() const { return recording_; }
  void setRecording(bool on);

  // The tick in which a connection last fired, if it has.
  std::optional<std::uint64_t> lastFired(ConnectionId connection) const;

  // The object is alive, and its class has the output. It need have no connection.
  void setBreakpoint(const Breakpoint& point, bool on);
  bool hasBreakpoint(const Breakpoint& point) const;
  std::vector<Breakpoint> breakpoints() const;

  // The first that has fired since the last call.
  std::optional<Breakpoint> takeHit() { return std::exchange(hit_, std::nullopt); }

 private:
  struct Waiting {
    const Link* link;
    std::uint32_t epoch;
    std::uint64_t firedTick;
    LoggedObject source;
    LoggedPtr cause;
    LoggedDelivery::Tie tie;
    bool byHand;
  };

  void fired(const Fanout& fanout) override;
  void queued(const Event& event) override;
  void delivering(const Event& event, const Spatial* receiver, const Value& value) override;
  void delivered() override;
  void runEnded() override;
  void worldEnded() override;

  LoggedPtr lastToReach(const Ref<Spatial>& object) const;
  void forgetWhatIsOver();

  EventQueue* events_;
  const std::uint64_t& tick_;
  bool recording_ = true;
  std::deque<LoggedPtr> entries_;
  std::uint64_t count_ = 0;

  std::unordered_map<std::uint64_t, Waiting> waiting_;  // by Event::order
  std::vector<std::uint64_t> made_;                     // those of them that this run has delivered
  std::unordered_map<Ref<Spatial>, LoggedPtr> reached_;
  std::vector<std::pair<ConnectionId, std::uint64_t>> firings_;  // by the link's index
  std::size_t pruneAt_ = kLoggedDeliveries;

  LoggedPtr current_;
  std::size_t awakeBefore_ = 0;

  std::vector<std::pair<Breakpoint, const Fanout*>> breakpoints_;
  std::optional<Breakpoint> hit_;
};

}  // namespace tercet::detail
