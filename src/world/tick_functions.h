#pragma once

#include <tercet/world/world.h>

#include <vector>

namespace tercet::detail {

// The functions given to World::everyTick(). One may add or cancel any other, or itself, while it runs.
class TickFunctions {
 public:
  TickId add(std::function<void(float)> function, const TickOptions& options);
  void cancel(TickId id);

  // Takes in those added since the last tick, and drops those that have ended.
  void beginTick();
  void run(bool late, float seconds, bool paused = false);

 private:
  struct Entry {
    TickId id;
    std::function<void(float)> function;
    TickOptions options;
    bool cancelled = false;

    bool ended() const { return cancelled || (options.owner != Ref<Spatial>() && !options.owner); }
  };

  std::vector<Entry> entries_, added_;  // in order of id
  std::uint64_t lastId_ = 0;
};

}  // namespace tercet::detail
