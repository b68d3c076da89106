#pragma once

#include <cstdint>

namespace tercet {

// Keys are named for their place on a US keyboard, so W, A, S and D lie together in every layout.
// The values are USB usage codes. Mouse buttons, the wheel and all that a pad has count as keys.
// A pad's buttons are named for their place on an Xbox pad: PadA is the lowest of the four on every make.
// clang-format off
enum class Key : std::uint16_t {
  None = 0,
  A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
  Enter, Escape, Backspace, Tab, Space, Minus, Equals, LeftBracket, RightBracket, Backslash,
  Semicolon = 51, Apostrophe, Grave, Comma, Period, Slash, CapsLock,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up,
  NumLock, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter,
  Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, Keypad0, KeypadPeriod,
  LeftCtrl = 224, LeftShift, LeftAlt, LeftSuper, RightCtrl, RightShift, RightAlt, RightSuper,
  MouseLeft = 256, MouseMiddle, MouseRight, MouseBack, MouseForward, WheelUp, WheelDown,
  MouseMoveLeft, MouseMoveRight, MouseMoveDown, MouseMoveUp,  // for the axes of actions; they are never pressed
  PadA = 288, PadB, PadX, PadY, PadBack, PadGuide, PadStart, PadLeftStick, PadRightStick,
  PadLeftShoulder, PadRightShoulder, PadUp, PadDown, PadLeft, PadRight, PadLeftTrigger, PadRightTrigger,
  LeftStickLeft, LeftStickRight, LeftStickDown, LeftStickUp,
  RightStickLeft, RightStickRight, RightStickDown, RightStickUp,
};
// clang-format on

constexpr bool onPad(Key key) { return key >= Key::PadA && key <= Key::RightStickUp; }

// Pads are numbered from 0. One that is unplugged has the same number when it comes back.
inline constexpr int kMaxPads = 8;

enum class Stick : std::uint8_t { Left, Right };

// What is printed on a pad's buttons.
enum class PadStyle : std::uint8_t { Xbox, PlayStation, Nintendo };

}  // namespace tercet
