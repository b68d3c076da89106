#pragma once

#include <tercet/app/settings.h>
#include <tercet/world/world.h>

#include <functional>
#include <memory>
#include <optional>

namespace tercet {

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

  // Calls `setUp` on the simulation thread, then ticks until the game quits.
  // Returns the exit status: 0, 1 after an error or an exception from game code, or 2 for bad flags.
  int run(const std::function<void(World&)>& setUp);

  // Calls `script` on the simulation thread, to step the game itself. Every tick is drawn exactly once.
  int runLockstep(const std::function<void(Lockstep&)>& script);

 private:
  struct Launch;
  std::unique_ptr<Launch> launch_;
};

}  // namespace tercet
