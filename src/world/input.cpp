#include <tercet/core/result.h>
#include <tercet/world/input.h>

#include "frame/pad_rules.h"
#include "world/actions/key_names.h"

namespace tercet {

float Pad::amount(Key key) const {
  if (!onPad(key)) return 0;
  const bool tapped = key < Key::LeftStickLeft && (pressed_ & ~held_ & bit(key)) != 0;
  return tapped ? 1 : amounts_[index(key)];
}

Vec2 Pad::stick(Stick stick) const {
  const std::size_t left = index(detail::firstKeyOf(stick));
  return {amounts_[left + 1] - amounts_[left], amounts_[left + 3] - amounts_[left + 2]};
}

bool Pad::apply(const InputEvent& event) {
  Pad next = *this;
  next.plugged_ = event.kind != InputEvent::Kind::PadUnplug;
  if (event.kind == InputEvent::Kind::PadPlug) next.style_ = event.style;
  if (!next.plugged_) {
    next.released_ |= held_;
    next.held_ = 0;
    next.amounts_ = {};
  }
  for (const auto& [key, amount] : detail::amountsIn(event)) {
    if (onPad(key) && !next.set(key, amount)) return false;
  }
  *this = next;
  return true;
}

bool Pad::set(Key key, float amount) {
  static_assert(kKeys == detail::kPadKeys);
  amounts_[index(key)] = amount;
  if ((held_ & bit(key)) != 0 && amount < detail::kReleaseAmount) {
    held_ &= ~bit(key);
    released_ |= bit(key);
  } else if ((held_ & bit(key)) == 0 && amount >= detail::kPressAmount) {
    if (((pressed_ | released_) & bit(key)) != 0) return false;
    held_ |= bit(key);
    pressed_ |= bit(key);
  }
  return true;
}

const Pad& Input::pad(int number) const {
  if (number < 0 || number >= kMaxPads) fail("pads are numbered from 0 to 7");
  return pads_[static_cast<std::size_t>(number)];
}

std::string Input::label(Key key, PadStyle style) const {
  const auto code = static_cast<std::size_t>(key);
  return detail::keyLabel(key, code < labels_.size() ? labels_[code] : 0, style);
}

void Input::advance(std::vector<InputEvent>& events) {
  pressed_.reset();
  released_.reset();
  mouseDelta_ = Vec2(0);
  wheel_ = 0;
  for (Pad& pad : pads_) pad.pressed_ = pad.released_ = 0;
  auto next = events.begin();
  while (next != events.end() && apply(*next)) ++next;
  events.erase(events.begin(), next);
  gatherPads();
}

void Input::gatherPads() {
  std::uint32_t held = 0, pressed = 0, released = 0;
  for (const Pad& pad : pads_) {
    held |= pad.held_;
    pressed |= pad.pressed_;
    released |= pad.released_;
  }
  for (std::size_t i = 0; i < Pad::kKeys; ++i) {
    const auto key = static_cast<std::size_t>(detail::padKey(i));
    held_[key] = (held >> i & 1) != 0;
    pressed_[key] = (pressed >> i & 1) != 0;
    released_[key] = (released >> i & 1) != 0;
  }
}

// False for an event that this tick has no way to show. It and those after it wait, so that their order is kept.
bool Input::apply(const InputEvent& event) {
  const auto key = static_cast<std::size_t>(event.key);
  switch (event.kind) {
    case InputEvent::Kind::Press:
      if (key >= held_.size() || held_[key] || onPad(event.key)) break;
      if (pressed_[key] || released_[key]) return false;
      held_[key] = pressed_[key] = true;
      break;
    case InputEvent::Kind::Release:
      if (!has(held_, event.key)) break;
      held_[key] = false;
      released_[key] = true;
      break;
    case InputEvent::Kind::MouseMove:
      mousePosition_ = event.position;
      mouseDelta_ += event.delta;
      break;
    case InputEvent::Kind::Wheel: {
      wheel_ += event.delta.y;
      const auto way = static_cast<std::size_t>(event.delta.y > 0 ? Key::WheelUp : Key::WheelDown);
      if (event.delta.y != 0) pressed_[way] = released_[way] = true;
      break;
    }
    case InputEvent::Kind::Resize: pictureSize_ = glm::max(event.position, Vec2(1)); break;
    case InputEvent::Kind::Quit: quit_ = true; break;
    case InputEvent::Kind::Text: break;
    case InputEvent::Kind::KeyLabel:
      if (key < labels_.size()) labels_[key] = event.character;
      break;
    case InputEvent::Kind::PadPlug:
    case InputEvent::Kind::PadUnplug:
    case InputEvent::Kind::PadButton:
    case InputEvent::Kind::PadStick: return event.pad >= pads_.size() || pads_[event.pad].apply(event);
  }
  return true;
}

}  // namespace tercet
