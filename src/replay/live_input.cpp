#include "replay/live_input.h"

#include <algorithm>
#include <utility>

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
  quit_ |= event.kind == Kind::Quit;
}

// A mouse may report a thousand times a second, and a tick sees only the sum.
void LiveInput::queue(const InputEvent& event) {
  constexpr InputEvent::Kind kMove = InputEvent::Kind::MouseMove;
  if (event.kind != kMove || waiting_.empty() || waiting_.back().kind != kMove) return waiting_.push_back(event);
  waiting_.back() = InputEvent::mouseMove(event.position, waiting_.back().delta + event.delta);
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
    const bool settled =
        std::ranges::none_of(simulation.deferredEvents(), [key](const InputEvent& event) { return event.key == key; });
    if (settled && held_[code] == (game.down(key) && !game.released(key))) continue;
    waiting_.push_back(held_[code] ? InputEvent::press(key) : InputEvent::release(key));
  }
  if (mouse_ && *mouse_ != game.mousePosition()) waiting_.push_back(InputEvent::mouseMove(*mouse_, Vec2(0)));
  if (size_ && *size_ != game.pictureSize()) waiting_.push_back({.kind = InputEvent::Kind::Resize, .position = *size_});
  if (quit_) waiting_.push_back(InputEvent::quit());
}

}  // namespace tercet::detail
