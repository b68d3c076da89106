#include <tercet/world/input.h>

namespace tercet {

void Input::advance(std::vector<InputEvent>& events) {
  pressed_.reset();
  released_.reset();
  mouseDelta_ = Vec2(0);
  wheel_ = 0;
  auto next = events.begin();
  while (next != events.end() && apply(*next)) ++next;
  events.erase(events.begin(), next);
}

// False for an event that this tick has no way to show. It and those after it wait, so that their order is kept.
bool Input::apply(const InputEvent& event) {
  const auto key = static_cast<std::size_t>(event.key);
  switch (event.kind) {
    case InputEvent::Kind::Press:
      if (key >= held_.size() || held_[key]) break;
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
    case InputEvent::Kind::Wheel: wheel_ += event.delta.y; break;
    case InputEvent::Kind::Resize: pictureSize_ = glm::max(event.position, Vec2(1)); break;
    case InputEvent::Kind::Quit: quit_ = true; break;
    case InputEvent::Kind::Text: break;
  }
  return true;
}

}  // namespace tercet
