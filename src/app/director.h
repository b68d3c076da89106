#pragma once

#include "app/game_thread.h"
#include "app/runtime.h"
#include "debugger/debugger.h"
#include "replay/live_input.h"
#include "replay/playthrough.h"

namespace tercet::detail {

// Decides, on the simulation thread, when the next tick runs and where its input comes from. It spends the time
// between ticks on the debugger.
class Director final : public TimeControl {
 public:
  // With no `setUp`, as for a lockstep script, the game cannot be started again.
  Director(Runtime& runtime, const RunOptions& options, GameThread& thread, std::function<void(World&)> setUp);
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

  // A rewind replaces it, within awaitTick().
  World& world() { return game_.world(); }

  // Returns when the next tick is due. False if the game is to end instead.
  bool awaitTick();
  void tick();
  RunResult finish();

  TimeState state() const override;
  void pause() override;
  void resume() override;
  void step() override;
  void setSpeed(double speed) override;
  void seek(std::uint64_t tick) override;
  void takeOver() override;

 private:
  using Seconds = std::chrono::duration<double>;

  PlaythroughPlan makePlan(std::function<void(World&)> setUp);
  void startGame();
  bool stopped() const;
  bool atEnd();
  bool someoneWatches() const;
  Clock::duration period() const;

  void idleUntil(Clock::time_point due);
  void readInput();
  void runDebugger();
  void wakeRenderer();
  void travelTo(std::uint64_t tick);
  bool showProgress(std::uint64_t from, std::uint64_t to);
  void noticeDivergence();

  Runtime& runtime_;
  const RunOptions& options_;
  GameThread& thread_;
  bool canRewind_;
  Playthrough game_;
  Debugger debugger_;  // after the game, so that it lets go of the world first
  LiveInput input_;
  std::vector<InputEvent> events_;

  double speed_;
  bool paused_ = false, travelling_ = false, closed_ = false;
  std::uint64_t steps_ = 0;
  std::optional<std::uint64_t> destination_;
  Clock::time_point due_, lastFrame_;
  Clock::duration setUpTime_{};
  std::uint64_t divergenceNoticed_ = 0;  // its tick
  std::optional<Divergence> fileDivergence_;
};

}  // namespace tercet::detail
