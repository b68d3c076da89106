#pragma once

#include <functional>
#include <optional>

#include "replay/recording.h"
#include "replay/time_control.h"

namespace tercet {
class World;
}

namespace tercet::detail {

class Debugger;
class Editor;
class ReturnMailbox;

// All that a person at the debugger can reach.
struct Controls {
  TimeControl& time;
  World& world;
  Editor& editor;
  ReturnMailbox& input;
  Debugger& debugger;
};

struct RunOptions {
  std::uint64_t ticks = 0;  // to end after; 0 for no limit
  bool wantsHash = false;
  bool lockstep = false;

  bool debug = false;
  std::string levelFile{};  // for the debugger to save beside
  double speed = 1;

  Recording recording{};  // what the run starts from, and with `replays` all that follows
  bool replays = false;
  std::string game{}, savedGameName{};  // what its saves know it by, and the one that it starts from
  std::filesystem::path recordTo{};

  // Takes the place of a person at the debugger: it is called after every tick that is shown, and while paused.
  std::function<void(const Controls&)> steer{};

  bool repeatable() const { return lockstep || wantsHash || ticks > 0; }
};

struct RunResult {
  std::uint64_t hash = 0;                  // if it was wanted
  std::optional<Divergence> divergence{};  // from the file being replayed
};

}  // namespace tercet::detail
