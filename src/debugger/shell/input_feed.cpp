#include "debugger/shell/input_feed.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tercet::detail {
namespace {

// Pasting is left out: the window sends the clipboard as text.
constexpr std::pair<ImGuiKey, Key> kEditingKeys[] = {
    {ImGuiKey_Tab, Key::Tab},
    {ImGuiKey_LeftArrow, Key::Left},
    {ImGuiKey_RightArrow, Key::Right},
    {ImGuiKey_UpArrow, Key::Up},
    {ImGuiKey_DownArrow, Key::Down},
    {ImGuiKey_PageUp, Key::PageUp},
    {ImGuiKey_PageDown, Key::PageDown},
    {ImGuiKey_Home, Key::Home},
    {ImGuiKey_End, Key::End},
    {ImGuiKey_Insert, Key::Insert},
    {ImGuiKey_Delete, Key::Delete},
    {ImGuiKey_Backspace, Key::Backspace},
    {ImGuiKey_Space, Key::Space},
    {ImGuiKey_Enter, Key::Enter},
    {ImGuiKey_Escape, Key::Escape},
    {ImGuiKey_KeyPadEnter, Key::KeypadEnter},
    {ImGuiKey_A, Key::A},
    {ImGuiKey_C, Key::C},
    {ImGuiKey_X, Key::X},
    {ImGuiKey_Y, Key::Y},
    {ImGuiKey_Z, Key::Z},
};

void updateModifiers(ImGuiIO& io) {
  const auto either = [&](Key left, Key right) {
    return io.KeysDown[static_cast<int>(left)] || io.KeysDown[static_cast<int>(right)];
  };
  io.KeyCtrl = either(Key::LeftCtrl, Key::RightCtrl);
  io.KeyShift = either(Key::LeftShift, Key::RightShift);
  io.KeyAlt = either(Key::LeftAlt, Key::RightAlt);
  io.KeySuper = either(Key::LeftSuper, Key::RightSuper);
}

void setKey(ImGuiIO& io, Key key, bool down) {
  switch (key) {
    case Key::MouseLeft: io.MouseDown[ImGuiMouseButton_Left] = down; break;
    case Key::MouseRight: io.MouseDown[ImGuiMouseButton_Right] = down; break;
    case Key::MouseMiddle: io.MouseDown[ImGuiMouseButton_Middle] = down; break;
    default: io.KeysDown[static_cast<int>(key)] = down; break;
  }
  updateModifiers(io);
}

void applyEvent(const InputEvent& event, ImGuiIO& io) {
  switch (event.kind) {
    case InputEvent::Kind::Press: setKey(io, event.key, true); break;
    case InputEvent::Kind::Release: setKey(io, event.key, false); break;
    case InputEvent::Kind::MouseMove: io.MousePos = {event.position.x, event.position.y}; break;
    case InputEvent::Kind::Wheel: io.MouseWheel += event.delta.y; break;
    case InputEvent::Kind::Text: io.AddInputCharacter(event.character); break;
    default: break;
  }
}

}  // namespace

void InputFeed::mapKeys(ImGuiIO& io) {
  for (const auto& [theirs, ours] : kEditingKeys) io.KeyMap[theirs] = static_cast<int>(ours);
}

void InputFeed::feed(std::deque<InputEvent>& events, ImGuiIO& io) {
  quietFrames_ = std::min(quietFrames_ + 1, kSettlingFrames);
  if (events.empty()) return;
  const InputEvent::Kind kind = events.front().kind;
  const bool flows = kind == InputEvent::Kind::MouseMove || kind == InputEvent::Kind::Wheel;
  if (!flows && quietFrames_ < kSettlingFrames) return;
  quietFrames_ = 0;
  do {
    applyEvent(events.front(), io);
    events.pop_front();
  } while ((flows || kind == InputEvent::Kind::Text) && !events.empty() && events.front().kind == kind);
}

void InputFeed::releaseAll(ImGuiIO& io) {
  std::fill(std::begin(io.KeysDown), std::end(io.KeysDown), false);
  std::fill(std::begin(io.MouseDown), std::end(io.MouseDown), false);
  updateModifiers(io);
  quietFrames_ = 0;
}

}  // namespace tercet::detail
