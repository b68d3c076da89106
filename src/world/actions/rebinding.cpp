// The part of ActionTable that waits for a key and binds it.
#include <algorithm>
#include <utility>

#include "frame/pad_rules.h"
#include "world/actions/action_table.h"
#include "world/world_state.h"

namespace tercet::detail {

std::vector<BindingPlace> ActionTable::conflicts(const BindingPlace& own, Key key) {
  const std::string& group = named(own.action).group;
  std::vector<BindingPlace> found;
  for (int player = 0; player < kMaxPlayers && key != Key::None; ++player) {
    if (player != own.player && (onPad(key) || player >= seats.count())) continue;
    for (const ActionEntry& action : entries) {
      const bool apart = player == own.player && !group.empty() && !action.group.empty() && group != action.group;
      const KeyBindings& bindings = action.bindings(player);
      for (std::size_t binding = 0; binding < bindings.size() && !apart; ++binding) {
        for (int part = 0; part < action.size; ++part) {
          if (bindings[binding].keys[static_cast<std::size_t>(part)] != key) continue;
          BindingPlace place{player, action.name, static_cast<int>(binding), part};
          if (place != own) found.push_back(std::move(place));
        }
      }
    }
  }
  return found;
}

void ActionTable::listen(BindingPlace place, ListenOptions options) {
  const std::optional<Wait> before = std::exchange(wait_, Wait{std::move(place), std::move(options)});
  if (before && before->options.done) before->options.done({});
}

void ActionTable::stopListening() {
  const std::optional<Wait> ended = std::exchange(wait_, std::nullopt);
  if (ended && ended->options.done) ended->options.done({});
}

// Those of the keyboard, the mouse and the player's pads. No press of this tick is left for the game to see.
std::vector<ActionTable::Press> ActionTable::takePresses(int player) {
  Input& input = state.input;
  std::vector<Press> presses;
  for (std::size_t code = 1; code < input.pressed_.size(); ++code) {
    if (input.pressed_[code] && !onPad(static_cast<Key>(code))) presses.push_back({static_cast<Key>(code), kNoPad});
  }
  input.pressed_.reset();
  for (int number = 0; number < kMaxPads; ++number) {
    Pad& pad = input.pads_[static_cast<std::size_t>(number)];
    for (std::size_t i = 0; i < kPadKeys && seats.uses(player, number); ++i) {
      if (pad.pressed(padKey(i))) presses.push_back({padKey(i), number});
    }
    pad.pressed_ = 0;
  }
  return presses;
}

void ActionTable::hearKeys() {
  if (!wait_) return;
  const ListenOptions& options = wait_->options;
  for (const Press& press : takePresses(wait_->place.player)) {
    const bool cancels = press.key == options.cancelKey || press.key == options.cancelButton;
    const InputDevice device = onPad(press.key) ? InputDevice::Pad : InputDevice::Keyboard;
    if (!cancels && options.device != InputDevice::Any && options.device != device) continue;
    taken_ = press;
    if (cancels) return stopListening();
    const Wait ended = std::move(*wait_);
    wait_.reset();
    const Rebound outcome = rebind(ended, press.key);
    if (ended.options.done) ended.options.done(outcome);
    return;
  }
}

Rebound ActionTable::rebind(const Wait& wait, Key key) {
  const OnConflict rule = wait.options.onConflict;
  Rebound outcome{.key = key, .conflicts = conflicts(wait.place, key)};
  outcome.bound = rule != OnConflict::Refuse || outcome.conflicts.empty();
  if (!outcome.bound) return outcome;
  const Key before = std::exchange(keyAt(wait.place), key);
  if (rule == OnConflict::Share || before == key) return outcome;
  const bool swaps = rule == OnConflict::Swap && onPad(before) == onPad(key);
  for (const BindingPlace& other : outcome.conflicts) keyAt(other) = swaps ? before : Key::None;
  return outcome;
}

// It becomes the player's own choice.
Key& ActionTable::keyAt(const BindingPlace& place) {
  ActionEntry& action = named(place.action);
  KeyBindings bindings = action.bindings(place.player);
  KeyBinding gap(Key::None);
  gap.size = action.size;
  const auto index = static_cast<std::size_t>(place.binding);
  bindings.resize(std::max(bindings.size(), index + 1), gap);
  KeyBindings& own = action.chosen[static_cast<std::size_t>(place.player)].emplace(std::move(bindings));
  return own[index].keys[static_cast<std::size_t>(std::min(place.part, action.size - 1))];
}

}  // namespace tercet::detail
