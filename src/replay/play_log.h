#pragma once

#include <tercet/frame/input_event.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tercet::detail {

// One thing that entered the world between two ticks.
struct LogEntry {
  enum class Kind : std::uint8_t {
    Input,
    Edit,
    Loads,   // the next tick finished `count` background loads
    Reload,  // it took in a file that had changed, which no replay can repeat
    Answer,  // to a question about a file
  };

  Kind kind = Kind::Input;
  InputEvent event{};
  std::span<const std::byte> bytes{};  // of an edit or an answer
  std::uint64_t count = 0;
};

// All that has entered a world, in order, and a check of each tick that was watched. A tick with neither takes no room.
// The entries are held as a recording stores them.
class PlayLog {
 public:
  struct Position {
    std::uint64_t tick = 0;       // how many have run
    std::size_t offset = 0;       // of the next entry
    std::uint64_t entryTick = 0;  // of the entry before it, from which that one's tick is counted

    bool operator==(const Position&) const = default;
  };

  // With room enough that a short game never allocates for it.
  PlayLog() { bytes_.reserve(std::size_t{1} << 16); }

  const Position& end() const { return end_; }

  // An entry comes after the ticks so far, and before the next.
  void add(const LogEntry& entry);
  void addTick() { ++end_.tick; }

  // Gives the entry at `position` and moves past it, unless a tick comes first. Its bytes last until the log changes.
  std::optional<LogEntry> next(Position& position) const;

  // Forgets all that comes after `position`.
  void cut(const Position& position);

  // 0 for a tick that has none.
  std::uint64_t check(std::uint64_t tick) const;
  void setCheck(std::uint64_t tick, std::uint64_t check);
  void forgetChecks() { checks_.clear(); }

  // For files: a stretch of entries, and adding one that brings the log to `tick`. False if it makes no sense.
  std::span<const std::byte> between(const Position& from, const Position& to) const;
  bool extend(std::span<const std::byte> entries, std::uint64_t tick);

 private:
  // Ticks in a row.
  struct Checks {
    std::uint64_t first;
    std::vector<std::uint64_t> values;
  };

  std::vector<std::byte> bytes_;
  std::vector<Checks> checks_;  // in order
  Position end_;
};

}  // namespace tercet::detail
