// Every kind of callback in which the engine runs game code, and a way to be called back from each.
#pragma once

#include <tercet/tercet.h>

#include <functional>
#include <ostream>
#include <span>

#include "support/scratch_folder.h"

namespace tercet::test {

// The files that the callbacks need.
class CallbackFiles : public ScratchFolder {
 public:
  CallbackFiles();

  std::string nameOf(std::string_view file) const { return (*this / file).string(); }
};

struct CallbackRig {
  World& world;
  const CallbackFiles& files;
  std::function<void(const InputEvent&)> send;
};

struct Callback {
  using Act = std::function<void()>;

  enum class Kind {
    Plain,
    Destructor,  // it must not throw
    Reading,     // it must not change the world
    AfterSave,   // these three are called between ticks, once this tick's packet has gone
    AfterLoad,   // of a game that was saved a moment before
    InNewLevel,
  };

  const char* name;
  Kind kind;

  // Has `act` called once: at once, or within a few ticks. A load or a new level that comes first may cancel it.
  // What this spawns is not drawn, and keeps far from the origin.
  void (*arm)(const CallbackRig& rig, const Act& act);
};

inline std::ostream& operator<<(std::ostream& out, const Callback& callback) { return out << callback.name; }

std::span<const Callback> allCallbacks();

}  // namespace tercet::test
