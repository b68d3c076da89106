#pragma once

#include <tercet/app/settings.h>
#include <tercet/world/world.h>

#include <functional>
#include <memory>
#include <optional>

namespace tercet {

namespace detail {
class Launch;
}

// What a script given to App::runLockstep() steps the game with.
class Lockstep {
 public:
  virtual World& world() = 0;

  // Runs one tick, and returns once the renderer has finished the tick before and begun on this one.
  // False when the game is to end.
  virtual bool step() = 0;

  // These wait until the last tick has been drawn.
  virtual FrameStats finishFrame() = 0;
  virtual Image capture() = 0;

 protected:
  ~Lockstep() = default;
};

// A game's main loop: the simulation on a thread of its own, and the window and renderer on the calling one.
// It reads the flags that every Tercet program takes; --help lists them.
class App {
 public:
  // Flags override `settings`.
  App(int argc, const char* const* argv, Settings settings = {});
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App();

  // The game's own flags, such as "--autoplay". A name with no dashes is given by position.
  // The variables are set before the game's function is called.
  App& option(const std::string& name, bool& value, const std::string& help);
  App& option(const std::string& name, int& value, const std::string& help, int lowest, int highest);
  App& option(const std::string& name, std::string& value, const std::string& help);

  // Sets the variables now, for a program that needs them before a window opens.
  // Returns an exit status if the program is to end here, after --help or a bad flag.
  std::optional<int> readFlags();

  // After readFlags(), with what the flags and a recording to be replayed have changed.
  const Settings& settings() const;

  // Calls `setUp` on the simulation thread, then ticks until the game quits. A rewind calls it again, on a new world.
  // Returns the exit status: 0, 1 after an error or an exception from game code, or 2 for bad flags.
  int run(const std::function<void(World&)>& setUp);

  // Calls `script` on the simulation thread, to step the game itself. Every tick is drawn exactly once.
  // It can be recorded, replayed and paused, but not rewound.
  int runLockstep(const std::function<void(Lockstep&)>& script);

 private:
  std::unique_ptr<detail::Launch> launch_;
};

}  // namespace tercet
