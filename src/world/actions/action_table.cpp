#include "world/actions/action_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "reflect/wrong_names.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// Left, right, down and up, or those of them that the binding has. A button counts as to the right.
template <class Amount>
Vec2 netTilt(const KeyBinding& binding, Amount amount) {
  if (binding.size == 1) return {amount(binding.keys[0]), 0};
  return {amount(binding.keys[1]) - amount(binding.keys[0]), amount(binding.keys[3]) - amount(binding.keys[2])};
}

bool isOnPadAlone(const KeyBinding& binding) {
  return std::ranges::all_of(binding.keys, [](Key key) { return key == Key::None || onPad(key); });
}

}  // namespace

bool isActionName(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return (foldCase(c) >= 'a' && foldCase(c) <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-' || c == '.';
  });
}

std::string_view kindOfAction(int size) { return size == 1 ? "a button" : size == 2 ? "an axis" : "a vector"; }

void ActionTable::beginTick() {
  const Input& input = state.input;
  std::uint32_t pressing = 0;
  for (int pad = 0; pad < kMaxPads; ++pad) pressing |= input.pad(pad).pressed_ != 0 ? 1u << pad : 0;
  seats.beginTick(input, pressing);

  if (const Edges taken = edgesOf(taken_); taken.pressed || !(taken.held || taken.released)) taken_ = {};
  if (input.pressed_.none()) return;
  wait_ ? hearKeys() : noteDevices();
}

void ActionTable::noteDevices() {
  for (int player = 0; player < seats.count(); ++player) {
    Seats::Seat& seat = seats[player];
    for (const ActionEntry& action : entries) {
      for (const KeyBinding& binding : action.bindings(player)) {
        for (const Key key : binding.keys) {
          if (!onPad(key) && state.input.pressed(key)) seat.device = InputDevice::Keyboard;
        }
      }
    }
    if (seat.pad != kNoPad && state.input.pad(seat.pad).pressed_ != 0) seat.device = InputDevice::Pad;
  }
}

void ActionTable::add(std::string_view name, int size, const KeyBindings& defaults, const ActionOptions& options) {
  if (!isActionName(name))
    fail(fmt::format(R"(an action cannot be named "{}": use letters, digits, "_", "-" and ".")", printable(name)));
  if (!(options.deadZone >= 0 && options.deadZone < 1) || !(options.mouseSpeed > 0))
    fail(fmt::format(R"(the action "{}" needs a dead zone from 0 to below 1, and a mouse speed above 0)", name));

  ActionEntry* action = find(name);
  if (!action) {
    action = &entries.emplace_back();
  } else if (action->size == 0) {
    std::rotate(action, action + 1, entries.data() + entries.size());
    action = &entries.back();
  }
  *action = {std::string(name),          size, options.deadZone, options.mouseSpeed,
             std::string(options.group), {},   action->chosen};
  check(*action, defaults);
  for (std::optional<KeyBindings>& own : action->chosen) {
    if (own && !own->empty() && own->front().size != size) own.reset();
  }
  KeyBindings onPads = defaults;
  std::erase_if(onPads, std::not_fn(isOnPadAlone));
  action->defaults.fill(onPads);
  action->defaults[0] = defaults;
}

ActionEntry* ActionTable::find(std::string_view name) {
  const auto found =
      std::ranges::find_if(entries, [&](const ActionEntry& action) { return sameIgnoringCase(action.name, name); });
  return found == entries.end() ? nullptr : &*found;
}

ActionEntry& ActionTable::named(std::string_view name) {
  ActionEntry* action = find(name);
  if (!action || action->size == 0) fail(hasNo("this game", "action", "actions", name, face.names()));
  return *action;
}

void ActionTable::check(const ActionEntry& action, const KeyBindings& bindings) {
  if (bindings.size() > kMaxBindings)
    fail(fmt::format(R"(the action "{}" was given more than {} bindings)", action.name, kMaxBindings));
  for (const KeyBinding& binding : bindings) {
    if (binding.size == action.size) continue;
    fail(
        fmt::format(R"(the action "{}" is {}, and was given a binding for {}; write an axis as {{{{Key::A, Key::D}}}})",
                    action.name, kindOfAction(action.size), kindOfAction(binding.size)));
  }
}

ActionTable::Edges ActionTable::edgesOf(Press press) const {
  const Input& input = state.input;
  if (press.pad == kNoPad)
    return {Input::has(input.held_, press.key), input.pressed(press.key), input.released(press.key)};
  const Pad& pad = input.pad(press.pad);
  return {(pad.held_ & Pad::bit(press.key)) != 0, pad.pressed(press.key), pad.released(press.key)};
}

ActionTable::Edges ActionTable::edges(std::string_view name, int first, int end) {
  const ActionEntry& action = named(name);
  Edges all;
  const auto include = [&](Key key, int pad) {
    if (key == Key::None || muted(key, pad)) return;
    const Edges one = edgesOf({key, pad});
    all = {all.held || one.held, all.pressed || one.pressed, all.released || one.released};
  };
  for (int player = first; player < std::min(end, seats.count()) && !wait_; ++player) {
    for (const KeyBinding& binding : action.bindings(player)) {
      for (const Key key : binding.keys) {
        if (!onPad(key)) include(key, kNoPad);
        for (int pad = 0; onPad(key) && pad < kMaxPads; ++pad) {
          if (seats.uses(player, pad)) include(key, pad);
        }
      }
    }
  }
  all.released &= !all.held;
  return all;
}

// The dead zone is round, so that a stick near an axis is not pulled onto it.
Vec2 ActionTable::tilt(const ActionEntry& action, const KeyBinding& binding, int pad) const {
  const Vec2 raw = netTilt(binding, [&](Key key) {
    if (muted(key, pad)) return 0.0f;
    if (pad != kNoPad) return state.input.pad(pad).amount(key);
    return key != Key::None && !onPad(key) && state.input.down(key) ? 1.0f : 0.0f;
  });
  const float length = glm::length(raw);
  if (length <= action.deadZone) return Vec2(0);
  return raw / length * std::min((length - action.deadZone) / (1 - action.deadZone), 1.0f);
}

Vec2 ActionTable::mouseMotion(const ActionEntry& action, const KeyBinding& binding) const {
  const Vec2 speed = state.input.mouseDelta() / (state.tickSeconds * action.mouseSpeed);
  return netTilt(binding, [&](Key key) {
    switch (key) {
      case Key::MouseMoveLeft: return std::max(0.0f, -speed.x);
      case Key::MouseMoveRight: return std::max(0.0f, speed.x);
      case Key::MouseMoveDown: return std::max(0.0f, speed.y);
      case Key::MouseMoveUp: return std::max(0.0f, -speed.y);
      default: return 0.0f;
    }
  });
}

Vec2 ActionTable::value(std::string_view name, bool wantsVector, int first, int end) {
  const ActionEntry& action = named(name);
  if ((action.size == 4) != wantsVector) {
    fail(fmt::format(R"(the action "{}" is {}: read it with {}())", action.name, kindOfAction(action.size),
                     wantsVector ? "axis" : "vector"));
  }
  Vec2 sum(0), mouse(0);
  for (int player = first; player < std::min(end, seats.count()) && !wait_; ++player) {
    for (const KeyBinding& binding : action.bindings(player)) {
      sum += tilt(action, binding, kNoPad);
      mouse += mouseMotion(action, binding);
      for (int pad = 0; pad < kMaxPads; ++pad) {
        if (seats.plugged(pad) && seats.uses(player, pad)) sum += tilt(action, binding, pad);
      }
    }
  }
  return sum / std::max(1.0f, glm::length(sum)) + mouse;
}

}  // namespace tercet::detail
