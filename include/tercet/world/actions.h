// Named actions, and the keys that each player has bound to them. See docs/input.md.
#pragma once

#include <tercet/core/math.h>
#include <tercet/core/result.h>
#include <tercet/frame/key.h>

#include <array>
#include <functional>
#include <vector>

namespace tercet {

namespace detail {
class ActionTable;
}

// One way to work an action: one key for a button, two for an axis, four for a vector. Key::None leaves a gap.
struct KeyBinding {
  constexpr KeyBinding(Key key) : keys{key}, size(1) {}
  constexpr KeyBinding(Key negative, Key positive) : keys{negative, positive}, size(2) {}
  constexpr KeyBinding(Key left, Key right, Key down, Key up) : keys{left, right, down, up}, size(4) {}

  bool operator==(const KeyBinding&) const = default;

  std::array<Key, 4> keys;
  int size;
};

inline constexpr KeyBinding kWasd{Key::A, Key::D, Key::S, Key::W};
inline constexpr KeyBinding kArrows{Key::Left, Key::Right, Key::Down, Key::Up};
inline constexpr KeyBinding kDpad{Key::PadLeft, Key::PadRight, Key::PadDown, Key::PadUp};
inline constexpr KeyBinding kLeftStick{Key::LeftStickLeft, Key::LeftStickRight, Key::LeftStickDown, Key::LeftStickUp};
inline constexpr KeyBinding kRightStick{Key::RightStickLeft, Key::RightStickRight, Key::RightStickDown,
                                        Key::RightStickUp};
inline constexpr KeyBinding kMouseMove{Key::MouseMoveLeft, Key::MouseMoveRight, Key::MouseMoveDown, Key::MouseMoveUp};
inline constexpr KeyBinding kMouseX{Key::MouseMoveLeft, Key::MouseMoveRight};
inline constexpr KeyBinding kMouseY{Key::MouseMoveDown, Key::MouseMoveUp};
inline constexpr KeyBinding kLeftStickX{Key::LeftStickLeft, Key::LeftStickRight};
inline constexpr KeyBinding kLeftStickY{Key::LeftStickDown, Key::LeftStickUp};
inline constexpr KeyBinding kRightStickX{Key::RightStickLeft, Key::RightStickRight};
inline constexpr KeyBinding kRightStickY{Key::RightStickDown, Key::RightStickUp};

inline constexpr int kMaxPlayers = kMaxPads;
inline constexpr int kMaxBindings = 8;  // of one action, for one player
inline constexpr int kNoPad = -1;

// What may be said of an action as it is added.
struct ActionOptions {
  float deadZone = 0.2f;     // a stick or trigger within this of rest gives 0, and the rest is stretched to reach 1
  float mouseSpeed = 600;    // the mouse gives 1 when it moves so many pixels a second, and more when it is faster
  std::string_view group{};  // actions of different groups, such as driving and walking, may share a key
};

// One key's place among the bindings.
struct BindingPlace {
  int player = 0;
  std::string action{};
  int binding = 0;  // which of the action's
  int part = 0;     // which of that binding's keys

  bool operator==(const BindingPlace&) const = default;
};

// What becomes of another use of a key that is being bound.
enum class OnConflict : std::uint8_t {
  Swap,    // it gets the key that was here, or none if that is of another device
  Unbind,  // it is left with a gap
  Share,   // it stays
  Refuse,  // it stays, and the key is not bound
};

enum class InputDevice : std::uint8_t { Any, Keyboard, Pad };  // the mouse counts as the keyboard

// How a wait for a key ended.
struct Rebound {
  Key key = Key::None;                    // None if it was cancelled
  bool bound = false;                     // false if it was cancelled or refused
  std::vector<BindingPlace> conflicts{};  // where else the key was in use
};

// Which key PlayerActions::listen() takes, and what it does with it.
struct ListenOptions {
  int binding = 0, part = 0;  // the place to fill; one past the last binding adds another
  InputDevice device = InputDevice::Any;
  OnConflict onConflict = OnConflict::Swap;
  Key cancelKey = Key::Escape, cancelButton = Key::PadStart;
  std::function<void(const Rebound&)> done{};  // called at the start of the tick in which it ends
};

// One player's actions. It is a small handle, good for as long as the world. Naming an action that has not been added
// stops the program.
class PlayerActions {
 public:
  // ---- Reading

  // One of its keys is held, or was pressed since the last tick.
  bool down(std::string_view action) const;

  // One of its keys was pressed. Each press is seen by exactly one tick.
  bool pressed(std::string_view action) const;

  // The last of its keys that was held has been let go.
  bool released(std::string_view action) const;

  // From -1 to 1, unless the mouse moves it further. For a button, how far down it is.
  float axis(std::string_view action) const;

  // No longer than 1, but for the mouse, with +x to the right and +y up.
  Vec2 vector(std::string_view action) const;

  // ---- Devices

  // The number of the player's pad, plugged in or not; or kNoPad. A lone player may use any, and has the one used last.
  int pad() const;

  // Takes the pad from whoever has it. It need not be plugged in yet. With kNoPad the player is never given one.
  void setPad(int pad);

  // Whether the player's pad is plugged in; and whether it was pulled out in this tick, which is a time to pause.
  bool hasPad() const;
  bool lostPad() const;

  // Keyboard or Pad: whichever last pressed one of the player's keys.
  InputDevice device() const;

  // Shakes the player's pad, if that is the device in use. The strengths of its two motors are from 0 to 1.
  void rumble(float low, float high, float seconds);

  // ---- Bindings

  // The player's own choice if there is one, and otherwise the defaults.
  std::vector<KeyBinding> bindings(std::string_view action) const;

  // The game's choice for this player, such as the arrows for the second of two on one keyboard.
  void setDefaults(std::string_view action, const std::vector<KeyBinding>& bindings);

  // The player's own choice, which Actions::save() writes. It does not look for conflicts.
  void bind(std::string_view action, const std::vector<KeyBinding>& bindings);

  // Back to the defaults: one action, or all.
  void reset(std::string_view action);
  void reset();

  // Where else `key` would act if this player bound it to `action`. Players share the keyboard, but not their pads.
  std::vector<BindingPlace> conflicts(std::string_view action, Key key) const;

  // Binds the next key that is pressed on the keyboard, the mouse or the player's pad. Until then every action is at
  // rest, and nothing else sees a key pressed. A wait that was under way is cancelled.
  void listen(std::string_view action, ListenOptions options = {});

  // For a prompt, such as "Space", "W A S D" or "Left Stick": the first binding on the device in use, or else the
  // first.
  std::string label(std::string_view action) const;

  // For a menu: one binding, or one of its keys. Empty if there is none.
  std::string label(std::string_view action, int binding) const;
  std::string label(std::string_view action, int binding, int part) const;

 private:
  friend class Actions;
  PlayerActions(detail::ActionTable& table, int player) : table_(&table), player_(player) {}

  detail::ActionTable* table_;
  int player_;
};

// What World::actions() gives.
class Actions {
 public:
  Actions(const Actions&) = delete;
  Actions& operator=(const Actions&) = delete;

  // ---- Adding

  // The first player gets these bindings, and the others get those that are on a pad. A name is letters, digits, "_",
  // "-" and ".", and matches in any letter case. Adding one again replaces its defaults.
  void addButton(std::string_view name, const std::vector<KeyBinding>& defaults, const ActionOptions& options = {});
  void addAxis(std::string_view name, const std::vector<KeyBinding>& defaults, const ActionOptions& options = {});
  void addVector(std::string_view name, const std::vector<KeyBinding>& defaults, const ActionOptions& options = {});

  // In the order of adding.
  std::vector<std::string> names() const;

  // ---- Players

  // There is one at first. Pads go to players in order, as they are plugged in.
  void setPlayerCount(int count);
  int playerCount() const;

  // From 0 up to kMaxPlayers. The actions of one beyond the count are at rest, but can be bound.
  PlayerActions player(int number = 0);

  // ---- Reading, for all players together

  bool down(std::string_view action) const;
  bool pressed(std::string_view action) const;
  bool released(std::string_view action) const;
  float axis(std::string_view action) const;
  Vec2 vector(std::string_view action) const;

  // ---- Rebinding

  // Whether PlayerActions::listen() is waiting for a key.
  bool listening() const;
  void stopListening();

  // The players' own choices. Load them after adding the actions. A file that is not there holds none, and after an
  // error nothing has changed. A name that is not absolute is taken from userFolder(). A recording carries what was
  // loaded, so a replay needs no file, and writes none.
  Result<void> load(std::string_view file = "bindings.txt");
  Result<void> save(std::string_view file = "bindings.txt") const;

 private:
  friend class detail::ActionTable;
  explicit Actions(detail::ActionTable& table) : table_(table) {}

  detail::ActionTable& table_;
};

}  // namespace tercet
