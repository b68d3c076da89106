#pragma once

#include <tercet/world/actions.h>

#include <optional>

#include "world/actions/seats.h"

namespace tercet::detail {

struct WorldState;

using KeyBindings = std::vector<KeyBinding>;

struct ActionEntry {
  std::string name{};
  int size = 0;  // of its bindings; 0 for one that a file named and the game has not added
  float deadZone = 0, mouseSpeed = 1;
  std::string group{};
  std::array<KeyBindings, kMaxPlayers> defaults{};
  std::array<std::optional<KeyBindings>, kMaxPlayers> chosen{};

  const KeyBindings& bindings(int player) const {
    const std::optional<KeyBindings>& own = chosen[static_cast<std::size_t>(player)];
    return own ? *own : defaults[static_cast<std::size_t>(player)];
  }
};

// What Actions and PlayerActions are the faces of. An action keeps no state: it is worked out from the keys when it is
// asked for, so it costs a tick nothing, and has the keys' promise that no press is lost or doubled.
class ActionTable {
 public:
  struct Edges {
    bool held = false, pressed = false, released = false;
  };

  explicit ActionTable(WorldState& worldState) : state(worldState) {}

  void beginTick();

  void add(std::string_view name, int size, const KeyBindings& defaults, const ActionOptions& options);
  ActionEntry* find(std::string_view name);

  // These stop the program at a mistake.
  ActionEntry& named(std::string_view name);
  static void check(const ActionEntry& action, const KeyBindings& bindings);

  // For the players from `first` up to `end`.
  Edges edges(std::string_view name, int first, int end);
  Vec2 value(std::string_view name, bool wantsVector, int first, int end);

  // Every place but `own` where its player would find `key` in use.
  std::vector<BindingPlace> conflicts(const BindingPlace& own, Key key);
  void listen(BindingPlace place, ListenOptions options);
  bool listening() const { return wait_.has_value(); }
  void stopListening();

  WorldState& state;
  Actions face{*this};
  Seats seats;
  std::vector<ActionEntry> entries;

 private:
  struct Wait {
    BindingPlace place;
    ListenOptions options;
  };
  struct Press {
    Key key = Key::None;
    int pad = kNoPad;
  };

  Edges edgesOf(Press press) const;
  Vec2 tilt(const ActionEntry& action, const KeyBinding& binding, int pad) const;
  Vec2 mouseMotion(const ActionEntry& action, const KeyBinding& binding) const;
  bool muted(Key key, int pad) const { return key == taken_.key && pad == taken_.pad; }
  void noteDevices();

  void hearKeys();
  std::vector<Press> takePresses(int player);
  Rebound rebind(const Wait& wait, Key key);
  Key& keyAt(const BindingPlace& place);

  std::optional<Wait> wait_;
  Press taken_;  // by the last wait; it works no action until it has been let go
};

bool isActionName(std::string_view name);

// "a button", "an axis" or "a vector".
std::string_view kindOfAction(int size);

}  // namespace tercet::detail
