#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

#include "core/held_files.h"
#include "edits/editor.h"
#include "replay/recorder.h"
#include "replay/time_control.h"
#include "world/simulation.h"

namespace tercet::detail {

struct PlaythroughPlan {
  std::function<std::unique_ptr<Simulation>()> makeSimulation{};
  std::function<void(World&)> setUp{};  // may be null

  Recording recording{};  // its start, and with `fromFile` all of it
  bool fromFile = false;
  std::filesystem::path recordTo{};  // empty for none
  std::string savedGameName{};       // of the one in the recording's start, for errors
};

// The saved game that a playthrough is to start from has been refused.
struct CannotStart : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A game and the log of all that has entered it, which can bring a new world to any tick that the old one has seen.
// It knows no clock, and belongs to the thread that makes it.
class Playthrough {
 public:
  explicit Playthrough(PlaythroughPlan plan);
  Playthrough(const Playthrough&) = delete;
  Playthrough& operator=(const Playthrough&) = delete;
  ~Playthrough();

  // Makes a world at tick 0, in place of the last.
  void start();

  Simulation& simulation() { return *simulation_; }
  World& world() { return simulation_->world(); }
  Editor& editor() { return *editor_; }

  std::uint64_t tick() const { return position_.tick; }
  std::uint64_t end() const { return plan_.recording.log.end().tick; }
  bool following() const { return tick() < end(); }
  bool fromFile() const { return plan_.fromFile; }
  bool recording() const { return recorder_ && recorder_->working(); }
  const std::optional<Divergence>& divergence() const { return divergence_; }

  // Each runs one tick: the log's next while following(), and else a new one.
  void replayTick(Clock::time_point due, PlayMode mode);
  void playTick(std::span<const InputEvent> events, Clock::time_point due);

  // Forgets the log's future. An edit does this first.
  void takeOver();

  // Whether ticks get checks even with no file, so that a rewind can tell when it has gone astray.
  void setWatched(bool watched) { watched_ = watched; }

  // Whether the world has changed since its last packet; and sending those changes with no tick.
  bool unshown() const { return unshown_; }
  void show();

  void flushIfDue();

  // The game has ended by itself. This compares or records the last hash.
  void finish();

 private:
  void setMode(PlayMode mode);
  void loadSavedGame();
  void endWorld();
  void noteEdit(std::span<const std::byte> edit);
  TickInput replayEntries();
  void runTick(TickInput input, Clock::time_point due);
  void logLoadsAndAnswers();
  void diverge(std::string_view what);
  PlayLog& log() { return plan_.recording.log; }

  PlaythroughPlan plan_;
  HeldFiles heldFiles_;
  std::optional<Recorder> recorder_;
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<Editor> editor_;

  PlayLog::Position position_;
  std::vector<InputEvent> replayed_;
  std::optional<Divergence> divergence_;
  bool replayingEdit_ = false, watched_ = false, unshown_ = false, finished_ = false;
};

}  // namespace tercet::detail
