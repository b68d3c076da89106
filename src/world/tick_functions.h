#pragma once

#include <tercet/world/world.h>

#include <vector>

#include "scene/origins.h"

namespace tercet::detail {

// The functions given to World::everyTick(). One may add or cancel any other, or itself, while it runs.
class TickFunctions {
 public:
  TickFunctions() = default;
  explicit TickFunctions(const Origins* origins) : origins_(origins) {}

  TickId add(std::function<void(float)> function, const TickOptions& options);
  void cancel(TickId id);

  // Takes in those added since the last tick, and drops those that have ended.
  void beginTick();
  void run(bool late, float seconds, bool paused = false);

  // ---- Saved games, which tell a function by its number in the set-up, or else by its owner's slot

  struct Mark {
    std::uint32_t setUpNumber = kNone, owner = kNone;
    bool late = false;

    auto operator<=>(const Mark&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
  };
  struct Saved {
    std::uint32_t setUpCount = 0;
    std::vector<Mark> live{};  // in order
  };
  Saved save() const;

  // Ends all but the set-up's, which rest.
  void suspend();

  // Wakes those of them that ran in the save, and puts all in its order. Gives those that nothing has made again.
  std::vector<Mark> resume(const Saved& saved);

 private:
  struct Entry {
    TickId id;
    std::function<void(float)> function;
    TickOptions options;
    bool cancelled = false;
    std::uint32_t setUpNumber = kNone;

    bool ended() const { return cancelled || (options.owner != Ref<Spatial>() && !options.owner); }
  };

  static Mark markOf(const Entry& entry);
  void takeInAdded();
  void retire(Entry& entry);

  const Origins* origins_ = nullptr;
  std::vector<Entry> entries_, added_;  // in order of id, unless a load has shuffled the first
  std::vector<Entry> resting_;          // of the set-up
  bool shuffled_ = false;
  std::uint32_t setUpCount_ = 0;
  std::uint64_t lastId_ = 0;
};

}  // namespace tercet::detail
