#include <fmt/core.h>
#include <tercet/world/actions.h>

#include <algorithm>

#include "world/actions/action_table.h"
#include "world/world_state.h"

namespace tercet {
namespace {

using detail::ActionEntry;

constexpr std::pair<KeyBinding, std::string_view> kBindingLabels[] = {
    {kArrows, "Arrows"},
    {kDpad, "D-pad"},
    {kMouseMove, "Mouse"},
    {kMouseX, "Mouse"},
    {kMouseY, "Mouse"},
    {kLeftStick, "Left Stick"},
    {kLeftStickX, "Left Stick"},
    {kLeftStickY, "Left Stick"},
    {kRightStick, "Right Stick"},
    {kRightStickX, "Right Stick"},
    {kRightStickY, "Right Stick"},
};

constexpr float kLongestRumble = 60;  // seconds

}  // namespace

Actions& World::actions() { return state_.actions->face; }

void Actions::addButton(std::string_view name, const std::vector<KeyBinding>& defaults, const ActionOptions& options) {
  table_.add(name, 1, defaults, options);
}
void Actions::addAxis(std::string_view name, const std::vector<KeyBinding>& defaults, const ActionOptions& options) {
  table_.add(name, 2, defaults, options);
}
void Actions::addVector(std::string_view name, const std::vector<KeyBinding>& defaults, const ActionOptions& options) {
  table_.add(name, 4, defaults, options);
}

std::vector<std::string> Actions::names() const {
  std::vector<std::string> names;
  for (const ActionEntry& action : table_.entries) {
    if (action.size != 0) names.push_back(action.name);
  }
  return names;
}

void Actions::setPlayerCount(int count) {
  if (count < 1 || count > kMaxPlayers) fail(fmt::format("there are from 1 to {} players, not {}", kMaxPlayers, count));
  table_.seats.setCount(count);
}
int Actions::playerCount() const { return table_.seats.count(); }

PlayerActions Actions::player(int number) {
  if (number < 0 || number >= kMaxPlayers)
    fail(fmt::format("players are numbered from 0 to {}, so there is no {}", kMaxPlayers - 1, number));
  return {table_, number};
}

bool Actions::down(std::string_view action) const {
  const auto edges = table_.edges(action, 0, kMaxPlayers);
  return edges.held || edges.pressed;
}
bool Actions::pressed(std::string_view action) const { return table_.edges(action, 0, kMaxPlayers).pressed; }
bool Actions::released(std::string_view action) const { return table_.edges(action, 0, kMaxPlayers).released; }
float Actions::axis(std::string_view action) const { return table_.value(action, false, 0, kMaxPlayers).x; }
Vec2 Actions::vector(std::string_view action) const { return table_.value(action, true, 0, kMaxPlayers); }

bool Actions::listening() const { return table_.listening(); }
void Actions::stopListening() { table_.stopListening(); }

bool PlayerActions::down(std::string_view action) const {
  const auto edges = table_->edges(action, player_, player_ + 1);
  return edges.held || edges.pressed;
}
bool PlayerActions::pressed(std::string_view action) const {
  return table_->edges(action, player_, player_ + 1).pressed;
}
bool PlayerActions::released(std::string_view action) const {
  return table_->edges(action, player_, player_ + 1).released;
}
float PlayerActions::axis(std::string_view action) const {
  return table_->value(action, false, player_, player_ + 1).x;
}
Vec2 PlayerActions::vector(std::string_view action) const { return table_->value(action, true, player_, player_ + 1); }

int PlayerActions::pad() const { return table_->seats[player_].pad; }

void PlayerActions::setPad(int pad) {
  if (pad < kNoPad || pad >= kMaxPads)
    fail(fmt::format("pads are numbered from 0 to {}, so there is no {}", kMaxPads - 1, pad));
  table_->seats.setPad(player_, pad);
}

bool PlayerActions::hasPad() const { return table_->seats.plugged(pad()); }
bool PlayerActions::lostPad() const { return table_->seats[player_].lostPad; }
InputDevice PlayerActions::device() const { return hasPad() ? table_->seats[player_].device : InputDevice::Keyboard; }

void PlayerActions::rumble(float low, float high, float seconds) {
  if (device() != InputDevice::Pad || table_->state.world.replaying()) return;
  const auto upTo = [](float value, float most) { return value > 0 ? std::min(value, most) : 0; };
  detail::Rumble& rumble = table_->state.stage.rumbles[static_cast<std::size_t>(pad())];
  rumble = {rumble.count + 1, upTo(low, 1), upTo(high, 1), upTo(seconds, kLongestRumble)};
}

std::vector<KeyBinding> PlayerActions::bindings(std::string_view action) const {
  return table_->named(action).bindings(player_);
}

void PlayerActions::setDefaults(std::string_view action, const std::vector<KeyBinding>& bindings) {
  ActionEntry& entry = table_->named(action);
  detail::ActionTable::check(entry, bindings);
  entry.defaults[static_cast<std::size_t>(player_)] = bindings;
}

void PlayerActions::bind(std::string_view action, const std::vector<KeyBinding>& bindings) {
  ActionEntry& entry = table_->named(action);
  detail::ActionTable::check(entry, bindings);
  entry.chosen[static_cast<std::size_t>(player_)] = bindings;
}

void PlayerActions::reset(std::string_view action) {
  table_->named(action).chosen[static_cast<std::size_t>(player_)].reset();
}

void PlayerActions::reset() {
  for (ActionEntry& action : table_->entries) action.chosen[static_cast<std::size_t>(player_)].reset();
}

std::vector<BindingPlace> PlayerActions::conflicts(std::string_view action, Key key) const {
  const std::string& name = table_->named(action).name;
  std::vector<BindingPlace> places = table_->conflicts({player_, name, -1}, key);
  std::erase_if(places, [&](const BindingPlace& place) { return place.player == player_ && place.action == name; });
  return places;
}

void PlayerActions::listen(std::string_view action, ListenOptions options) {
  const ActionEntry& entry = table_->named(action);
  if (options.binding < 0 || options.binding >= kMaxBindings || options.part < 0 || options.part >= entry.size) {
    fail(fmt::format(R"(the action "{}" has bindings from 0 to {} and parts from 0 to {}, not binding {} and part {})",
                     entry.name, kMaxBindings - 1, entry.size - 1, options.binding, options.part));
  }
  BindingPlace place{player_, entry.name, options.binding, options.part};
  table_->listen(std::move(place), std::move(options));
}

std::string PlayerActions::label(std::string_view action) const {
  const std::vector<KeyBinding>& all = table_->named(action).bindings(player_);
  std::string first;
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::string text = label(action, static_cast<int>(i));
    if (!text.empty() && std::ranges::any_of(all[i].keys, onPad) == (device() == InputDevice::Pad)) return text;
    if (first.empty()) first = std::move(text);
  }
  return first;
}

std::string PlayerActions::label(std::string_view action, int binding) const {
  const std::vector<KeyBinding>& all = table_->named(action).bindings(player_);
  if (binding < 0 || binding >= std::ssize(all)) return {};
  const KeyBinding& shown = all[static_cast<std::size_t>(binding)];
  for (const auto& [whole, text] : kBindingLabels) {
    if (whole == shown) return std::string(text);
  }
  std::string text;
  for (const int part : {3, 0, 2, 1}) {  // as in "W A S D"
    const std::string key = label(action, binding, part);
    if (!key.empty()) text += (text.empty() ? "" : " ") + key;
  }
  return text;
}

std::string PlayerActions::label(std::string_view action, int binding, int part) const {
  const ActionEntry& entry = table_->named(action);
  const std::vector<KeyBinding>& all = entry.bindings(player_);
  if (binding < 0 || binding >= std::ssize(all) || part < 0 || part >= entry.size) return {};
  const Input& input = table_->state.input;
  return input.label(all[static_cast<std::size_t>(binding)].keys[static_cast<std::size_t>(part)],
                     pad() == kNoPad ? PadStyle::Xbox : input.pad(pad()).style());
}

}  // namespace tercet
