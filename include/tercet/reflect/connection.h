#pragma once

#include <tercet/reflect/value.h>

namespace tercet {

// What receives a delivery. All but an object are looked up at the time of the delivery.
//   "gate"        every object of that name, in any letter case
//   "gate*"       every object whose name begins so
//   "!self"       the object whose output fired; "!caller" is the same
//   "!activator"  the object that set off the chain, such as the player who pressed the switch
class Target {
 public:
  Target() = default;
  template <class T>
  Target(const Ref<T>& object) : object_(object) {}
  Target(Spatial* object) : object_(object) {}
  Target(const char* name) : name_(name) {}
  Target(std::string_view name) : name_(name) {}
  Target(std::string name) : name_(std::move(name)) {}

  // One of the two is empty.
  const Ref<Spatial>& object() const { return object_; }
  const std::string& name() const { return name_; }

 private:
  Ref<Spatial> object_;
  std::string name_;
};

// Names a connection. Once that has ended, using it does nothing.
enum class ConnectionId : std::uint64_t {};

inline constexpr int kEveryTime = -1;

struct ConnectOptions {
  float delay = 0;         // seconds, rounded to the nearest tick; any delay above 0 is at least one tick
  int times = kEveryTime;  // it ends after firing so many times
  Value parameter{};       // if given, the input gets this and not what the output carries
  Ref<Spatial> owner{};    // for a lambda: if given, the calls end when it is destroyed
};

struct SendOptions {
  float delay = 0;
  Ref<Spatial> caller{};
  Ref<Spatial> activator{};  // if not given, that of the delivery under way
};

// A connection as it stands now.
struct Connection {
  ConnectionId id{};
  std::string output{};  // empty if reflect() does not declare it
  Target target{};
  std::string input{};  // empty for a lambda, and for a function that reflect() does not declare
  float delay = 0;
  int times = kEveryTime;  // that are left
  Value parameter{};
};

// A delivery that waits in the queue. Giving its fields to World::send() queues its like.
struct Delivery {
  Target target{};
  std::string input{};  // empty as in Connection
  Value value{};
  SendOptions options{};  // the delay is what is left of it
};

// A chain with no delay is looked at each time it has grown by this many links in a tick, and cut if it is a loop.
inline constexpr std::uint32_t kLoopLimit = 1000;

// At most this many deliveries in a tick may be caused by others of that tick. It stops a loop that branches.
inline constexpr std::uint32_t kChainedDeliveryLimit = 1000000;

}  // namespace tercet
