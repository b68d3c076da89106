#include "platform/win32/win32_keys.h"

#include <iterator>

namespace tercet::detail {
namespace {

// The key beside the left shift on a European keyboard, which SDL reports too.
constexpr auto kExtraBackslash = static_cast<Key>(100);

Key keyOfExtendedCode(unsigned code) {
  switch (code) {
    case 0x1c: return Key::KeypadEnter;
    case 0x1d: return Key::RightCtrl;
    case 0x35: return Key::KeypadDivide;
    case 0x36: return Key::RightShift;
    case 0x37: return Key::PrintScreen;
    case 0x38: return Key::RightAlt;
    case 0x45: return Key::NumLock;
    case 0x47: return Key::Home;
    case 0x48: return Key::Up;
    case 0x49: return Key::PageUp;
    case 0x4b: return Key::Left;
    case 0x4d: return Key::Right;
    case 0x4f: return Key::End;
    case 0x50: return Key::Down;
    case 0x51: return Key::PageDown;
    case 0x52: return Key::Insert;
    case 0x53: return Key::Delete;
    case 0x5b: return Key::LeftSuper;
    case 0x5c: return Key::RightSuper;
    default: return Key::None;
  }
}

}  // namespace

Key keyOfScanCode(unsigned code, bool extended) {
  using enum Key;
  // clang-format off
  constexpr Key kKeys[] = {
      None, Escape, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equals,
      Backspace, Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
      LeftCtrl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Grave,
      LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
      KeypadMultiply, LeftAlt, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, Pause, ScrollLock,
      Keypad7, Keypad8, Keypad9, KeypadMinus, Keypad4, Keypad5, Keypad6, KeypadPlus,
      Keypad1, Keypad2, Keypad3, Keypad0, KeypadPeriod, PrintScreen, None, kExtraBackslash, F11, F12};
  // clang-format on
  static_assert(kKeys[0x39] == Space && kKeys[0x58] == F12);
  if (extended) return keyOfExtendedCode(code);
  return code < std::size(kKeys) ? kKeys[code] : None;
}

}  // namespace tercet::detail
