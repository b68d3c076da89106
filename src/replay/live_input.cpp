#include "replay/live_input.h"

#include <algorithm>
#include <utility>

#include "frame/pad_rules.h"
#include "world/simulation.h"

namespace tercet::detail {

void LiveInput::add(std::span<const InputEvent> events, bool heard) {
  inStep_ &= heard || events.empty();
  for (const InputEvent& event : events) {
    follow(event);
    if (inStep_ && event.kind != InputEvent::Kind::Text) queue(event);
  }
}

void LiveInput::follow(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  const auto key = static_cast<std::size_t>(event.key);
  if ((event.kind == Kind::Press || event.kind == Kind::Release) && key < held_.size())
    held_[key] = event.kind == Kind::Press;
  if (event.kind == Kind::MouseMove) mouse_ = event.position;
  if (event.kind == Kind::Resize) size_ = event.position;
  if (event.kind == Kind::KeyLabel && key < labels_.size()) labels_[key] = event.character;
  if (event.fromPad() && event.pad < pads_.size()) {
    Pad& pad = pads_[event.pad];
    pad.apply(event);
    pad.pressed_ = pad.released_ = 0;
  }
  quit_ |= event.kind == Kind::Quit;
}

// A mouse may report a thousand times a second, and a tick sees only the sum.
void LiveInput::queue(const InputEvent& event) {
  constexpr InputEvent::Kind kMove = InputEvent::Kind::MouseMove;
  if (mergeMotion(event)) return;
  if (event.kind != kMove || waiting_.empty() || waiting_.back().kind != kMove) return waiting_.push_back(event);
  waiting_.back() = InputEvent::mouseMove(event.position, waiting_.back().delta + event.delta);
}

// So may a stick or a trigger. Of a run of its places a tick needs the last, and those that press or release it.
bool LiveInput::mergeMotion(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  if (event.kind != Kind::PadStick && event.kind != Kind::PadButton) return false;
  for (std::size_t i = waiting_.size(); i > 0; --i) {
    InputEvent& earlier = waiting_[i - 1];
    if (!earlier.fromPad() || earlier.pad != event.pad) continue;
    if (earlier.kind == Kind::PadPlug || earlier.kind == Kind::PadUnplug) return false;
    if (earlier.kind != event.kind || earlier.key != event.key || earlier.stick != event.stick) {
      // A stick's direction that is pushed by itself shares its keys with the stick's own events.
      if (std::max(earlier.key, event.key) >= Key::LeftStickLeft) return false;
      continue;
    }
    if (!std::ranges::equal(amountsIn(earlier), amountsIn(event), {}, &KeyAmount::zone, &KeyAmount::zone)) return false;
    earlier.position = event.position;
    return true;
  }
  return false;
}

std::span<const InputEvent> LiveInput::take(Simulation& simulation) {
  if (!std::exchange(inStep_, true)) catchUp(simulation);
  taken_.swap(waiting_);
  waiting_.clear();
  return taken_;
}

void LiveInput::catchUp(Simulation& simulation) {
  const Input& game = simulation.world().input();
  waiting_.clear();
  for (std::size_t code = 0; code < held_.size(); ++code) {
    const auto key = static_cast<Key>(code);
    if (onPad(key)) continue;
    const bool settled =
        std::ranges::none_of(simulation.deferredEvents(), [key](const InputEvent& event) { return event.key == key; });
    if (settled && held_[code] == (game.down(key) && !game.released(key))) continue;
    waiting_.push_back(held_[code] ? InputEvent::press(key) : InputEvent::release(key));
  }
  for (std::size_t code = 0; code < labels_.size(); ++code) {
    if (labels_[code] != game.labels_[code])
      waiting_.push_back(InputEvent::label(static_cast<Key>(code), labels_[code]));
  }
  for (int number = 0; number < kMaxPads; ++number) catchUpPad(simulation, number);
  if (mouse_ && *mouse_ != game.mousePosition()) waiting_.push_back(InputEvent::mouseMove(*mouse_, Vec2(0)));
  if (size_ && *size_ != game.pictureSize()) waiting_.push_back({.kind = InputEvent::Kind::Resize, .position = *size_});
  if (quit_) waiting_.push_back(InputEvent::quit());
}

void LiveInput::catchUpPad(Simulation& simulation, int number) {
  const Pad &real = pads_[static_cast<std::size_t>(number)], &game = simulation.world().input().pad(number);
  const bool settled = std::ranges::none_of(simulation.deferredEvents(), [number](const InputEvent& event) {
    return event.fromPad() && event.pad == number;
  });
  if (!settled || real.plugged() != game.plugged() || (real.plugged() && real.style() != game.style()))
    waiting_.push_back(real.plugged() ? InputEvent::plug(number, real.style()) : InputEvent::unplug(number));
  for (std::size_t i = 0; real.plugged() && i < kPadKeys; ++i) {
    if (!settled || real.amounts_[i] != game.amounts_[i])
      waiting_.push_back(InputEvent::push(padKey(i), real.amounts_[i], number));
  }
}

}  // namespace tercet::detail
