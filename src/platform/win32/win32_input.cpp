#include "platform/win32/win32_input.h"

#include <bit>
#include <utility>

#include "platform/typed_text.h"
#include "platform/win32/win32_keys.h"
#include "platform/win32/win32_text.h"

namespace tercet::detail {
namespace {

float signedWord(std::uint64_t words, int index) { return static_cast<std::int16_t>(words >> (16 * index)); }

// AltGr comes as a left Ctrl and a right Alt with the same time.
bool beginsAltGr() {
  MSG next;
  return PeekMessageW(&next, nullptr, WM_KEYDOWN, WM_SYSKEYUP, PM_NOREMOVE) && next.wParam == VK_MENU &&
         (next.lParam >> 16 & KF_EXTENDED) != 0 && next.time == static_cast<DWORD>(GetMessageTime());
}

}  // namespace

bool Win32Input::take(HWND window, UINT message, WPARAM word, LPARAM data) {
  switch (message) {
    case WM_KEYDOWN:
    case WM_KEYUP: takeKey(window, word, data, message == WM_KEYDOWN); return true;
    case WM_SYSKEYDOWN:
    case WM_SYSKEYUP: takeKey(window, word, data, message == WM_SYSKEYDOWN); return false;  // Alt+F4 must still close
    case WM_CHAR: takeCharacter(static_cast<char32_t>(word)); return true;
    case WM_MOUSEMOVE: moveTo(data); return true;
    case WM_INPUT: takeRawMotion(data); return false;
    case WM_MOUSEWHEEL: events.push_back(InputEvent::wheel(signedWord(word, 1) / WHEEL_DELTA)); return true;
    case WM_LBUTTONDOWN:
    case WM_LBUTTONUP: takeButton(window, Key::MouseLeft, data, message == WM_LBUTTONDOWN); return true;
    case WM_MBUTTONDOWN:
    case WM_MBUTTONUP: takeButton(window, Key::MouseMiddle, data, message == WM_MBUTTONDOWN); return true;
    case WM_RBUTTONDOWN:
    case WM_RBUTTONUP: takeButton(window, Key::MouseRight, data, message == WM_RBUTTONDOWN); return true;
    case WM_XBUTTONDOWN:
    case WM_XBUTTONUP:
      takeButton(window, (word >> 16 & XBUTTON1) ? Key::MouseBack : Key::MouseForward, data, message == WM_XBUTTONDOWN);
      return true;
    default: return false;
  }
}

void Win32Input::releaseAll() {
  for (std::size_t key = 0; key < held_.size(); ++key) setKey(static_cast<Key>(key), false);
}

void Win32Input::releaseStuckKeys() {
  if (GetKeyState(VK_SHIFT) < 0) return;
  setKey(Key::LeftShift, false);
  setKey(Key::RightShift, false);
}

// A key that repeats is pressed once.
void Win32Input::setKey(Key key, bool down) {
  if (key == Key::None || held(key) == down) return;
  held_[static_cast<std::size_t>(key)] = down;
  events.push_back(down ? InputEvent::press(key) : InputEvent::release(key));
}

void Win32Input::takeKey(HWND window, WPARAM virtualKey, LPARAM data, bool down) {
  // A key that a program made up, as on-screen keyboards do, may have no scan code.
  auto code = static_cast<unsigned>(data >> 16 & 0xff);
  if (code == 0) code = MapVirtualKeyW(static_cast<UINT>(virtualKey), MAPVK_VK_TO_VSC);
  const Key key = keyOfScanCode(code, (data >> 16 & KF_EXTENDED) != 0);
  if (key == Key::LeftCtrl && down && beginsAltGr()) return;
  if (key == Key::PrintScreen) setKey(key, true);  // only its release is sent
  setKey(key, down);
  if (typing && down && virtualKey == 'V' && (held(Key::LeftCtrl) || held(Key::RightCtrl))) {
    for (const char32_t character : typedCharacters(readClipboard(window)))
      events.push_back(InputEvent::text(character));
  }
}

// While any button is down, a drag goes on outside the window.
void Win32Input::takeButton(HWND window, Key button, LPARAM position, bool down) {
  moveTo(position);
  setKey(button, down);
  if (down) SetCapture(window);
  if ((held_ >> static_cast<std::size_t>(Key::MouseLeft)).none()) ReleaseCapture();
}

// Characters come in UTF-16.
void Win32Input::takeCharacter(char32_t unit) {
  const bool high = unit >> 10 == 0xd800 >> 10, low = unit >> 10 == 0xdc00 >> 10;
  const char32_t first = std::exchange(highSurrogate_, high ? unit : 0);
  if (!typing || high || (low && !first)) return;
  const char32_t character = low ? 0x10000 + ((first & 0x3ff) << 10 | (unit & 0x3ff)) : unit;
  if (isTypable(character)) events.push_back(InputEvent::text(character));
}

// A tablet or a remote desktop gives places, from 0 to 65,535 across the screen, and not motion.
void Win32Input::takeRawMotion(LPARAM handle) {
  RAWINPUT raw;
  UINT size = sizeof raw;
  if (!relative ||
      GetRawInputData(std::bit_cast<HRAWINPUT>(handle), RID_INPUT, &raw, &size, sizeof raw.header) == ~0u ||
      raw.header.dwType != RIM_TYPEMOUSE) {
    return;
  }
  Vec2 motion(raw.data.mouse.lLastX, raw.data.mouse.lLastY);
  if (raw.data.mouse.usFlags & MOUSE_MOVE_ABSOLUTE) {
    const Vec2 place = motion * Vec2(GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN)) / 65535.0f;
    motion = place - std::exchange(absoluteMouse_, place).value_or(place);
  }
  if (motion != Vec2(0)) events.push_back(InputEvent::mouseMove(pointer_.value_or(Vec2(0)), motion));
}

void Win32Input::moveTo(LPARAM position) {
  const auto words = static_cast<std::uint64_t>(position);
  const Vec2 place(signedWord(words, 0), signedWord(words, 1));
  const std::optional<Vec2> before = std::exchange(pointer_, place);
  if (before != place)
    events.push_back(InputEvent::mouseMove(place, relative ? Vec2(0) : place - before.value_or(place)));
}

}  // namespace tercet::detail
