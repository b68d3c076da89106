#include "debugger/shell/input_router.h"

#include <algorithm>

namespace tercet::detail {
namespace {

template <class Keys, class Events>
void releaseEach(Keys& held, Events& events) {
  for (std::size_t key = 0; held.any(); ++key) {
    if (held[key]) events.push_back(InputEvent::release(static_cast<Key>(key)));
    held[key] = false;
  }
}

}  // namespace

void InputRouter::route(std::vector<InputEvent>& events) {
  forGame_.clear();
  releaseGameKeys();
  for (const InputEvent& event : events) take(event);
  events.assign(forGame_.begin(), forGame_.end());
}

void InputRouter::setOpen(bool open) {
  if (open == open_) return;
  open_ = open;
  playing_ = false;
  open ? forDebugger_.push_back(InputEvent::mouseMove(mouse_, Vec2(0))) : releaseEach(debuggerKeys_, forDebugger_);
}

void InputRouter::setGameView(const std::optional<Viewport>& scene, bool capturesMouse) {
  scene_ = scene;
  captured_ = capturesMouse;
}

void InputRouter::take(const InputEvent& event) {
  const auto key = static_cast<std::size_t>(event.key);
  if (key >= gameKeys_.size()) return;
  switch (event.kind) {
    case InputEvent::Kind::Press: press(event); break;
    case InputEvent::Kind::Release:
      if (gameKeys_[key]) forGame_.push_back(event);
      if (debuggerKeys_[key]) forDebugger_.push_back(event);
      gameKeys_[key] = debuggerKeys_[key] = false;
      break;
    case InputEvent::Kind::MouseMove: moveMouse(event); break;
    case InputEvent::Kind::Wheel: gameHasMouse() ? forGame_.push_back(event) : forDebugger_.push_back(event); break;
    case InputEvent::Kind::Text:
      if (!gameHasKeys()) forDebugger_.push_back(event);
      break;
    case InputEvent::Kind::Resize:
      pictureSize_ = glm::max(event.position, Vec2(1));
      if (event.delta.x > 0) pixelsPerPoint_ = std::min(event.delta.x, 4.0f);
      [[fallthrough]];
    case InputEvent::Kind::KeyLabel:
    case InputEvent::Kind::PadPlug:
    case InputEvent::Kind::PadUnplug:
    case InputEvent::Kind::PadButton:
    case InputEvent::Kind::PadStick:
    case InputEvent::Kind::Quit: forGame_.push_back(event); break;
  }
}

void InputRouter::press(const InputEvent& event) {
  const bool button = event.key >= Key::MouseLeft;
  const auto key = static_cast<std::size_t>(event.key);
  if (event.key == kOpenKey) {
    setOpen(!open_);
  } else if (event.key == kPlayKey && open_) {
    playing_ = !playing_;
  } else if (button ? gameHasMouse() : gameHasKeys()) {
    gameKeys_[key] = true;
    forGame_.push_back(event);
  } else {
    debuggerKeys_[key] = true;
    forDebugger_.push_back(event);
  }
  releaseGameKeys();
}

void InputRouter::moveMouse(InputEvent event) {
  mouse_ = event.position;
  if (!open_) return forGame_.push_back(event);
  if (!(playing_ && captured_)) forDebugger_.push_back(event);
  if (!gameHasMouse()) return;
  const Viewport scene = scene_.value_or(Viewport{});
  event.position = (event.position - scene.position * pictureSize_) / scene.size;
  if (!captured_) event.delta /= scene.size;
  forGame_.push_back(event);
}

void InputRouter::releaseGameKeys() {
  if (!gameHasKeys()) releaseEach(gameKeys_, forGame_);
}

bool InputRouter::gameHasMouse() const {
  if (!open_ || !playing_) return !open_;
  if (captured_ || !scene_) return captured_;
  const Vec2 inside = (mouse_ / pictureSize_ - scene_->position) / scene_->size;
  return inside.x >= 0 && inside.y >= 0 && inside.x < 1 && inside.y < 1;
}

}  // namespace tercet::detail
