#include "replay/playthrough.h"

#include <fmt/core.h>

#include "core/text.h"
#include "levels/saves/world_saving.h"
#include "world/tick_check.h"

namespace tercet::detail {
namespace {

// Hashing a larger world would hold up its exit.
constexpr std::size_t kMostObjectsHashedAtEnd = 20000;

// The first tick that took in a changed file, or 0.
std::uint64_t firstReloadIn(const PlayLog& log) {
  for (PlayLog::Position at; at.offset < log.end().offset; ++at.tick) {
    while (const std::optional<LogEntry> entry = log.next(at)) {
      if (entry->kind == LogEntry::Kind::Reload) return at.tick + 1;
    }
  }
  return 0;
}

std::vector<std::string> answersIn(const PlayLog& log) {
  std::vector<std::string> answers;
  for (PlayLog::Position at; at.offset < log.end().offset; ++at.tick) {
    while (const std::optional<LogEntry> entry = log.next(at)) {
      if (entry->kind == LogEntry::Kind::Answer) answers.emplace_back(asText(entry->bytes));
    }
  }
  return answers;
}

}  // namespace

Playthrough::Playthrough(PlaythroughPlan plan) : plan_(std::move(plan)) {
  RecordingStart start = plan_.recording.start;
  start.engineVersion = TERCET_VERSION;
  start.checkVersion = kTickCheckVersion;
  if (!plan_.recordTo.empty()) recorder_.emplace(plan_.recordTo, std::move(start));
  if (!plan_.fromFile || plan_.recording.start.checkVersion == kTickCheckVersion) return;
  warn("the recording's hashes are from another version of the engine, so the replay is not checked against them");
  log().forgetChecks();
  plan_.recording.endHash = 0;
}

// After an exception the file takes in the tick that threw it, so that a replay throws it too.
Playthrough::~Playthrough() {
  if (recorder_ && recorder_->begun() && !finished_) recorder_->flush(log(), position_);
  endWorld();
}

void Playthrough::start() {
  const bool again = simulation_ != nullptr;
  if (again) {
    if (recorder_) recorder_->flush(log(), position_);
    setMode(PlayMode::Rewind);
    endWorld();
  }
  heldFiles_.forget();
  position_ = {};
  simulation_ = plan_.makeSimulation();
  setMode(again ? PlayMode::Rewind : plan_.fromFile ? PlayMode::Replay : PlayMode::Live);
  editor_ = std::make_unique<Editor>(world());
  editor_->beforeEdit = [this](std::span<const std::byte> edit) { noteEdit(edit); };
  editor_->afterEdit = [this] {
    simulation_->settle();
    unshown_ = true;
  };
  WorldState& state = WorldState::of(world());
  state.outside.follow(answersIn(log()));
  state.events.keepSetUp();
  if (plan_.setUp) {
    simulation_->setUp(plan_.setUp);
    loadSavedGame();
  }
  simulation_->settle();
  unshown_ = true;
  if (!following()) replayEntries();
}

void Playthrough::loadSavedGame() {
  const std::string& bytes = plan_.recording.start.savedGame;
  if (bytes.empty()) return;
  if (const Result<void> loaded = loadGameFrom(world(), bytes, plan_.savedGameName); !loaded)
    throw CannotStart(loaded.error().message());
}

void Playthrough::endWorld() {
  editor_.reset();
  simulation_.reset();
}

void Playthrough::setMode(PlayMode mode) {
  simulation_->setMode(mode);
  heldFiles_.holding = mode != PlayMode::Live;
}

void Playthrough::noteEdit(std::span<const std::byte> edit) {
  if (replayingEdit_) return;
  takeOver();
  log().add({.kind = LogEntry::Kind::Edit, .bytes = edit});
  position_ = log().end();
}

void Playthrough::takeOver() {
  if (position_ != log().end()) {
    log().cut(position_);
    WorldState::of(world()).outside.noteCut(answersIn(log()).size());
  }
  if (recorder_) recorder_->followCut(log());
  if (divergence_ && divergence_->tick > tick()) divergence_.reset();
  plan_.fromFile = false;
  setMode(PlayMode::Live);
}

// Applies the edits that come before the next tick, and gathers the rest for it.
TickInput Playthrough::replayEntries() {
  std::uint64_t loads = 0;
  replayed_.clear();
  replayingEdit_ = true;
  while (const std::optional<LogEntry> entry = log().next(position_)) {
    if (entry->kind == LogEntry::Kind::Input) replayed_.push_back(entry->event);
    if (entry->kind == LogEntry::Kind::Loads) loads = entry->count;
    if (entry->kind == LogEntry::Kind::Edit) static_cast<void>(editor_->apply(entry->bytes));  // refused then, or not
  }
  replayingEdit_ = false;
  return {.events = replayed_, .loads = loads};
}

void Playthrough::replayTick(Clock::time_point due, PlayMode mode) {
  setMode(mode);
  const TickInput input = replayEntries();
  ++position_.tick;
  runTick(input, due);
  if (!following()) replayEntries();
  flushIfDue();
}

void Playthrough::playTick(std::span<const InputEvent> events, Clock::time_point due) {
  // A script may step on past the end of its recording. It is still run by the recording's flags.
  setMode(plan_.fromFile ? PlayMode::Replay : PlayMode::Live);
  for (const InputEvent& event : events) log().add({.event = event});
  const auto logTick = [this] {
    logLoadsAndAnswers();
    log().addTick();
    position_ = log().end();
  };
  ++position_.tick;
  try {
    runTick({.events = events}, due);
  } catch (...) {
    logTick();
    throw;
  }
  logTick();
  flushIfDue();
}

void Playthrough::logLoadsAndAnswers() {
  const LoadQueue::Delivered& delivered = simulation_->loadsDelivered();
  if (delivered.loads > 0) log().add({.kind = LogEntry::Kind::Loads, .count = delivered.loads});
  if (delivered.reloads > 0) log().add({.kind = LogEntry::Kind::Reload});
  for (const std::string& answer : WorldState::of(world()).outside.takeUnlogged())
    log().add({.kind = LogEntry::Kind::Answer, .bytes = std::as_bytes(std::span(answer))});
}

void Playthrough::runTick(TickInput input, Clock::time_point due) {
  if (tick() == 1 && !plan_.setUp) loadSavedGame();  // a script has set up by now
  const std::uint64_t expected = log().check(tick());
  input.checked = expected != 0 || ((watched_ || recording()) && !world().rewinding());
  const std::uint64_t check = simulation_->tick(input, due);
  unshown_ = false;
  if (expected == 0 && input.checked) log().setCheck(tick(), check);
  if (expected == 0) return;
  const std::string difference = describeDifference(expected, check, WorldState::of(world()));
  if (!difference.empty()) diverge(difference);
}

void Playthrough::diverge(std::string_view what) {
  if (divergence_ && divergence_->tick <= tick()) return;
  std::string message = fmt::format("the replay diverges at tick {}, in {}", tick(), what);
  if (const std::uint64_t reload = firstReloadIn(log()))
    message +=
        fmt::format("; an asset's file changed in play, at tick {}, and only its latest version remains", reload);
  if (const std::string& version = plan_.recording.start.engineVersion; plan_.fromFile && version != TERCET_VERSION)
    message += fmt::format("; it was recorded with Tercet {}, and this is {}", version, TERCET_VERSION);
  divergence_ = {tick(), std::move(message)};
}

void Playthrough::show() {
  simulation_->sendBetweenTicks();
  unshown_ = false;
}

void Playthrough::flushIfDue() {
  if (recording() && recorder_->due(position_)) recorder_->flush(log(), position_);
}

void Playthrough::finish() {
  const std::uint64_t expected = plan_.fromFile && !following() ? plan_.recording.endHash : 0;
  const bool hashed = expected != 0 || (recording() && world().objectCount() <= kMostObjectsHashedAtEnd);
  const std::uint64_t hash = hashed ? world().hash() : 0;
  if (expected != 0 && hash != expected) diverge("the last hash of the whole world");
  if (recorder_) recorder_->finish(log(), position_, hash);
  finished_ = true;
}

}  // namespace tercet::detail
