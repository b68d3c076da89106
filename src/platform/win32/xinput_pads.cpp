#include "platform/win32/xinput_pads.h"

#include <bit>
#include <utility>

#include "frame/pad_rules.h"

namespace tercet::detail {
namespace {

constexpr std::chrono::seconds kBetweenLooksForPads{3};

constexpr std::pair<WORD, Key> kXinputButtons[] = {
    {XINPUT_GAMEPAD_A, Key::PadA},
    {XINPUT_GAMEPAD_B, Key::PadB},
    {XINPUT_GAMEPAD_X, Key::PadX},
    {XINPUT_GAMEPAD_Y, Key::PadY},
    {XINPUT_GAMEPAD_BACK, Key::PadBack},
    {XINPUT_GAMEPAD_START, Key::PadStart},
    {XINPUT_GAMEPAD_LEFT_THUMB, Key::PadLeftStick},
    {XINPUT_GAMEPAD_RIGHT_THUMB, Key::PadRightStick},
    {XINPUT_GAMEPAD_LEFT_SHOULDER, Key::PadLeftShoulder},
    {XINPUT_GAMEPAD_RIGHT_SHOULDER, Key::PadRightShoulder},
    {XINPUT_GAMEPAD_DPAD_UP, Key::PadUp},
    {XINPUT_GAMEPAD_DPAD_DOWN, Key::PadDown},
    {XINPUT_GAMEPAD_DPAD_LEFT, Key::PadLeft},
    {XINPUT_GAMEPAD_DPAD_RIGHT, Key::PadRight},
};

void sendPadChanges(ReturnMailbox& events, int pad, const XINPUT_GAMEPAD& before, const XINPUT_GAMEPAD& now) {
  for (const auto& [bit, key] : kXinputButtons) {
    if (((before.wButtons ^ now.wButtons) & bit) != 0)
      events.send(InputEvent::push(key, (now.wButtons & bit) != 0 ? 1.0f : 0.0f, pad));
  }
  const auto trigger = [&](Key key, BYTE XINPUT_GAMEPAD::*amount) {
    if (before.*amount != now.*amount) events.send(InputEvent::push(key, static_cast<float>(now.*amount) / 255, pad));
  };
  const auto stick = [&](Stick which, SHORT XINPUT_GAMEPAD::*x, SHORT XINPUT_GAMEPAD::*y) {
    if (before.*x != now.*x || before.*y != now.*y)
      events.send(InputEvent::tilt(which, glm::max(Vec2(now.*x, now.*y) / 32767.0f, -1.0f), pad));
  };
  trigger(Key::PadLeftTrigger, &XINPUT_GAMEPAD::bLeftTrigger);
  trigger(Key::PadRightTrigger, &XINPUT_GAMEPAD::bRightTrigger);
  stick(Stick::Left, &XINPUT_GAMEPAD::sThumbLX, &XINPUT_GAMEPAD::sThumbLY);
  stick(Stick::Right, &XINPUT_GAMEPAD::sThumbRX, &XINPUT_GAMEPAD::sThumbRY);
}

}  // namespace

// The library stays loaded, since it has threads of its own.
XinputPads::XinputPads() {
  for (const char* name : {"xinput1_4.dll", "xinput9_1_0.dll"}) {
    const HMODULE library = LoadLibraryExA(name, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (!library) continue;
    calls_.getState = std::bit_cast<decltype(calls_.getState)>(GetProcAddress(library, "XInputGetState"));
    calls_.setState = std::bit_cast<decltype(calls_.setState)>(GetProcAddress(library, "XInputSetState"));
    break;
  }
}

XinputPads::~XinputPads() {
  for (DWORD pad = 0; pad < sockets_.size(); ++pad) {
    if (sockets_[pad].shaking) shake(pad, 0, 0);
  }
}

void XinputPads::poll(ReturnMailbox& events, bool focused) {
  const Clock::time_point now = Clock::now();
  const bool looking = now >= nextLook_;
  if (looking) nextLook_ = now + kBetweenLooksForPads;
  for (DWORD pad = 0; pad < sockets_.size() && calls_.getState; ++pad) {
    Socket& socket = sockets_[pad];
    if (!socket.plugged && !looking) continue;
    const auto number = static_cast<int>(pad);
    XINPUT_STATE state{};
    const bool plugged = calls_.getState(pad, &state) == ERROR_SUCCESS;
    if (std::exchange(socket.plugged, plugged) != plugged)
      events.send(plugged ? InputEvent::plug(number) : InputEvent::unplug(number));
    if (!plugged || !focused) state = {};
    if (plugged) sendPadChanges(events, number, socket.last, state.Gamepad);
    socket.last = state.Gamepad;
    if (socket.shaking && now >= socket.shakesUntil) shake(pad, 0, 0);
  }
}

void XinputPads::apply(const Rumbles& rumbles) {
  for (DWORD pad = 0; pad < sockets_.size(); ++pad) {
    Socket& socket = sockets_[pad];
    const Rumble& rumble = rumbles[pad];
    if (std::exchange(socket.rumbles, rumble.count) == rumble.count || !socket.plugged) continue;
    socket.shakesUntil = Clock::now() + std::chrono::milliseconds(static_cast<int>(rumble.seconds * 1000));
    shake(pad, rumble.low, rumble.high);
  }
}

void XinputPads::shake(DWORD pad, float low, float high) {
  XINPUT_VIBRATION motors{static_cast<WORD>(low * 0xffff), static_cast<WORD>(high * 0xffff)};
  if (calls_.setState) calls_.setState(pad, &motors);
  sockets_[pad].shaking = low > 0 || high > 0;
}

}  // namespace tercet::detail
