#include "app/director.h"

#include <algorithm>
#include <utility>

#include "platform/user_folder.h"

namespace tercet::detail {
namespace {

using namespace std::chrono_literals;

// A simulation that falls further behind than this gives the time up, and the game slows down.
constexpr Clock::duration kMostCatchingUp = 250ms;

// The debugger's frames follow the ticks, unless those come much sooner or later than this.
constexpr Clock::duration kDebuggerFrame = 16667us;

// Longer than this is a wait that a person notices.
constexpr Clock::duration kNoticeable = 100ms;

}  // namespace

Director::Director(Runtime& runtime, const RunOptions& options, GameThread& thread, std::function<void(World&)> setUp)
    : runtime_(runtime),
      options_(options),
      thread_(thread),
      canRewind_(setUp != nullptr),
      game_(makePlan(std::move(setUp))),
      debugger_(runtime.ui, {.pause = [this] { pause(); },
                             .time = this,
                             .levelFile = options.levelFile,
                             .reports = &runtime.returns.reports}),
      speed_(options.speed) {
  startGame();
  debugger_.attach(world(), game_.editor());
  if (options.debug) debugger_.setOpen(true);
  due_ = lastFrame_ = Clock::now();
}

PlaythroughPlan Director::makePlan(std::function<void(World&)> setUp) {
  const auto makeSimulation = [this] {
    const bool canReload = !options_.replays && options_.recordTo.empty();
    auto simulation =
        runtime_.makeSimulation(options_.repeatable(), canReload, Vec2(options_.recording.start.pictureSize));
    Outside& outside = WorldState::of(simulation->world()).outside;
    outside.game = options_.game;
    outside.userFolder = userFolderOf(options_.game);
    return simulation;
  };
  return {makeSimulation,   std::move(setUp),  options_.recording,
          options_.replays, options_.recordTo, options_.savedGameName};
}

void Director::startGame() {
  const Clock::time_point start = Clock::now();
  game_.start();
  setUpTime_ = Clock::now() - start;
}

bool Director::awaitTick() {
  while (!stopped()) {
    if (const std::optional<std::uint64_t> destination = std::exchange(destination_, std::nullopt)) {
      travelTo(*destination);
      continue;
    }
    if (atEnd()) {
      // A person who is looking into a replay will want to go back.
      if (!game_.fromFile() || !someoneWatches()) return false;
      pause();
    }
    const bool onTheClock = !options_.lockstep || speed_ < 1;
    if (paused_ ? steps_ > 0 : !onTheClock || Clock::now() >= due_) return true;
    idleUntil(paused_ ? Clock::time_point::max() : due_);
  }
  return false;
}

bool Director::stopped() const {
  const bool diverged = fileDivergence_ && !someoneWatches() && game_.fromFile();
  const bool shut = closed_ && (paused_ || travelling_ || game_.following() || game_.fromFile());
  return thread_.abandoned() || diverged || shut || (options_.ticks != 0 && game_.tick() >= options_.ticks);
}

bool Director::atEnd() { return world().quitting() || (game_.fromFile() && !game_.following()); }

bool Director::someoneWatches() const { return debugger_.isOpen() && runtime_.window(); }

Clock::duration Director::period() const {
  return std::chrono::duration_cast<Clock::duration>(Seconds(1 / (runtime_.settings().tickRate * speed_)));
}

void Director::tick() {
  readInput();
  const Clock::time_point now = Clock::now();
  due_ = std::clamp(due_, now - kMostCatchingUp, now);
  runtime_.replaying = game_.following();
  if (game_.following()) {
    game_.replayTick(due_, PlayMode::Replay);
    input_.loseStep();
  } else {
    game_.playTick(input_.take(game_.simulation()), due_);
  }
  due_ += period();
  steps_ -= steps_ > 0 ? 1 : 0;
  runtime_.speed = paused_ ? 0 : static_cast<float>(speed_);
  thread_.signal.notify();

  noticeDivergence();
  debugger_.afterTick();
  if (!debugger_.isOpen() && !options_.steer) return;
  if (options_.lockstep || options_.steer || Clock::now() - lastFrame_ >= kDebuggerFrame * 2 / 3) runDebugger();
}

void Director::idleUntil(Clock::time_point due) {
  const bool needsFrames = debugger_.isOpen() || options_.steer;
  const Clock::time_point next = needsFrames ? lastFrame_ + kDebuggerFrame : Clock::now() + kNoticeable / 2;
  if (due <= next + kDebuggerFrame / 2) return std::this_thread::sleep_until(due);
  std::this_thread::sleep_until(next);
  runDebugger();
  game_.flushIfDue();
  if (needsFrames) wakeRenderer();
}

void Director::readInput() {
  events_.clear();
  runtime_.returns.collect(events_);
  if (!events_.empty() || debugger_.isOpen()) debugger_.takeInput(events_);
  for (const InputEvent& event : events_) {
    const bool escapes = event.kind == InputEvent::Kind::Press && event.key == Key::Escape;
    closed_ |= event.kind == InputEvent::Kind::Quit || (escapes && game_.fromFile() && !debugger_.isOpen());
  }
  input_.add(events_, !paused_ && !travelling_ && !game_.following());
  game_.setWatched(debugger_.isOpen() || options_.steer);
}

void Director::runDebugger() {
  readInput();
  const Clock::time_point now = Clock::now();
  const auto seconds = static_cast<float>(Seconds(now - std::exchange(lastFrame_, now)).count());
  const HeldFiles::Exemption exemption;
  if (options_.steer) options_.steer({*this, world(), game_.editor(), runtime_.returns, debugger_});
  if (debugger_.isOpen()) {
    const DebuggerLap lap(runtime_.returns.reports);
    debugger_.frame(seconds);
    if (!debugger_.isOpen()) {
      setSpeed(options_.speed);
      resume();
    }
  }
  if (game_.unshown() && (paused_ || period() > kNoticeable)) game_.show();
}

void Director::wakeRenderer() {
  runtime_.redrawWanted = true;
  thread_.signal.notify();
}

void Director::travelTo(std::uint64_t tick) {
  const bool restarts = tick < game_.tick();
  const std::uint64_t from = restarts ? 0 : game_.tick();
  travelling_ = true;
  debugger_.detach();
  if (restarts) {
    if (setUpTime_ > kNoticeable) showProgress(0, 0);
    startGame();
  }

  Clock::time_point nextReport = Clock::now() + kNoticeable;
  while (game_.tick() < tick && game_.following() && !world().quitting()) {
    game_.replayTick({}, PlayMode::Rewind);
    if (Clock::now() < nextReport) continue;
    if (!showProgress(from, tick) || stopped()) break;
    nextReport = Clock::now() + 2 * kDebuggerFrame;
  }

  game_.show();
  if (restarts) runtime_.showNewWorld();
  travelling_ = false;
  input_.loseStep();
  noticeDivergence();
  debugger_.attach(world(), game_.editor());
  wakeRenderer();
}

// False if the user has cancelled.
bool Director::showProgress(std::uint64_t from, std::uint64_t to) {
  readInput();
  const float share = to > from ? static_cast<float>(game_.tick() - from) / static_cast<float>(to - from) : 0;
  const bool goesOn = debugger_.showProgress(from == 0 ? "Rewinding" : "Going forward", share);
  wakeRenderer();
  return goesOn;
}

void Director::noticeDivergence() {
  const std::optional<Divergence>& divergence = game_.divergence();
  const std::uint64_t at = divergence ? divergence->tick : 0;
  if (std::exchange(divergenceNoticed_, at) == at || !divergence) return;
  if (game_.fromFile()) {
    fileDivergence_ = divergence;
  } else {
    warn(divergence->message);
  }
  if (someoneWatches()) pause();
}

RunResult Director::finish() {
  debugger_.detach();
  game_.finish();
  noticeDivergence();
  if (game_.unshown() && (paused_ || game_.tick() > 0)) game_.show();
  return {options_.wantsHash ? world().hash() : 0, fileDivergence_};
}

TimeState Director::state() const {
  const std::optional<Divergence>& divergence = game_.divergence();
  return {.tick = game_.tick(),
          .end = game_.end(),
          .tickRate = runtime_.settings().tickRate,
          .speed = speed_,
          .paused = paused_,
          .canRewind = canRewind_,
          .fromFile = game_.fromFile(),
          .recording = game_.recording(),
          .divergence = divergence ? &*divergence : nullptr};
}

void Director::pause() {
  paused_ = true;
  steps_ = 0;
  runtime_.speed = 0;
}

void Director::resume() {
  if (std::exchange(paused_, false)) due_ = Clock::now();
  steps_ = 0;
}

void Director::step() {
  if (!paused_) pause();
  ++steps_;
}

void Director::setSpeed(double speed) {
  speed_ = speed >= kSlowestSpeed ? std::min(speed, kFastestSpeed) : kSlowestSpeed;
  due_ = std::min(due_, Clock::now() + period());
}

void Director::seek(std::uint64_t tick) {
  pause();
  if (canRewind_ && tick != game_.tick()) destination_ = std::min(tick, game_.end());
}

void Director::takeOver() { game_.takeOver(); }

}  // namespace tercet::detail
