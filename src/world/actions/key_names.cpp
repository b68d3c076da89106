#include "world/actions/key_names.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "core/text.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kKeyCodes = 512;
constexpr std::string_view kUnnamedKeyPrefix = "Key";

// Keys with codes in a row.
struct KeyRun {
  Key first;
  std::string_view names;
};

constexpr KeyRun kKeyRuns[] = {
    {Key::None, "None"},
    {Key::A,
     "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 "
     "Digit9 Digit0 Enter Escape Backspace Tab Space Minus Equals LeftBracket RightBracket Backslash"},
    {Key::Semicolon,
     "Semicolon Apostrophe Grave Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen "
     "ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up NumLock KeypadDivide KeypadMultiply "
     "KeypadMinus KeypadPlus KeypadEnter Keypad1 Keypad2 Keypad3 Keypad4 Keypad5 Keypad6 Keypad7 Keypad8 Keypad9 "
     "Keypad0 KeypadPeriod"},
    {Key::LeftCtrl, "LeftCtrl LeftShift LeftAlt LeftSuper RightCtrl RightShift RightAlt RightSuper"},
    {Key::MouseLeft,
     "MouseLeft MouseMiddle MouseRight MouseBack MouseForward WheelUp WheelDown MouseMoveLeft MouseMoveRight "
     "MouseMoveDown MouseMoveUp"},
    {Key::PadA,
     "PadA PadB PadX PadY PadBack PadGuide PadStart PadLeftStick PadRightStick PadLeftShoulder PadRightShoulder PadUp "
     "PadDown PadLeft PadRight PadLeftTrigger PadRightTrigger LeftStickLeft LeftStickRight LeftStickDown LeftStickUp "
     "RightStickLeft RightStickRight RightStickDown RightStickUp"},
};

constexpr std::array<std::string_view, kKeyCodes> kNamesByKey = [] {
  std::array<std::string_view, kKeyCodes> names{};
  for (const KeyRun& run : kKeyRuns) {
    auto code = static_cast<std::size_t>(run.first);
    for (std::size_t start = 0, end = 0; end <= run.names.size(); ++end) {
      if (end < run.names.size() && run.names[end] != ' ') continue;
      names[code++] = run.names.substr(start, end - start);
      start = end + 1;
    }
  }
  return names;
}();

// In the order of PadStyle, for the keys from PadA to the triggers.
constexpr std::string_view kPadLabels[][3] = {
    {"A", "Cross", "B"},
    {"B", "Circle", "A"},
    {"X", "Square", "Y"},
    {"Y", "Triangle", "X"},
    {"Back", "Share", "Minus"},
    {"Guide", "PS", "Home"},
    {"Start", "Options", "Plus"},
    {"LS", "L3", "LS"},
    {"RS", "R3", "RS"},
    {"LB", "L1", "L"},
    {"RB", "R1", "R"},
    {"D-pad Up", "D-pad Up", "D-pad Up"},
    {"D-pad Down", "D-pad Down", "D-pad Down"},
    {"D-pad Left", "D-pad Left", "D-pad Left"},
    {"D-pad Right", "D-pad Right", "D-pad Right"},
    {"LT", "L2", "ZL"},
    {"RT", "R2", "ZR"},
};

char32_t printedOnUsKeyboard(Key key) {
  const auto from = [key](Key first) { return static_cast<std::size_t>(key) - static_cast<std::size_t>(first); };
  if (key >= Key::Digit1 && key <= Key::Digit0) return U"1234567890"[from(Key::Digit1)];
  if (key >= Key::Minus && key <= Key::Slash) return U"-=[]\\#;'`,./"[from(Key::Minus)];
  return 0;
}

// Latin, Greek and Cyrillic letters, as key caps have them.
char32_t asCapital(char32_t c) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  const bool small = within('a', 'z') || (within(0xe0, 0xfe) && c != 0xf7) || (within(0x3b1, 0x3c9) && c != 0x3c2) ||
                     within(0x430, 0x44f);
  return small ? c - 32 : c;
}

std::string keyCapText(char32_t c) {
  const int following = c < 0x80 ? 0 : c < 0x800 ? 1 : 2;
  constexpr char32_t kLeads[] = {0, 0xc0, 0xe0};
  std::string text(1, static_cast<char>(kLeads[following] | c >> (6 * following)));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (c >> (6 * i) & 0x3f));
  return text;
}

// "LeftShift" gives "Left Shift", and "Keypad1" gives "Keypad 1".
std::string withSpacedWords(std::string_view name) {
  const auto isSmall = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string words;
  for (const char c : name) {
    if (!words.empty() && isSmall(words.back()) && !isSmall(c)) words += ' ';
    words += c;
  }
  return words;
}

}  // namespace

std::string keyName(Key key) {
  const auto code = static_cast<std::size_t>(key);
  if (code < kKeyCodes && !kNamesByKey[code].empty()) return std::string(kNamesByKey[code]);
  return fmt::format("{}{}", kUnnamedKeyPrefix, code);
}

std::optional<Key> keyNamed(std::string_view name) {
  for (std::size_t code = 0; code < kKeyCodes; ++code) {
    if (!name.empty() && sameIgnoringCase(kNamesByKey[code], name)) return static_cast<Key>(code);
  }
  if (!sameIgnoringCase(name.substr(0, kUnnamedKeyPrefix.size()), kUnnamedKeyPrefix)) return std::nullopt;
  std::uint16_t code = 0;
  const auto [end, problem] = std::from_chars(name.data() + kUnnamedKeyPrefix.size(), name.data() + name.size(), code);
  if (problem != std::errc() || end != name.data() + name.size() || code >= kKeyCodes) return std::nullopt;
  return static_cast<Key>(code);
}

std::vector<std::string> allKeyNames() {
  std::vector<std::string> names;
  for (const std::string_view name : kNamesByKey) {
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

std::string keyLabel(Key key, char32_t printed, PadStyle style) {
  if (key == Key::None) return {};
  if (key >= Key::PadA && key <= Key::PadRightTrigger) {
    return std::string(kPadLabels[static_cast<int>(key) - static_cast<int>(Key::PadA)][static_cast<int>(style)]);
  }
  const bool visible = (printed > ' ' && printed < 0x7f) || (printed > 0xa0 && printed < 0xd800);
  if (const char32_t c = visible ? printed : printedOnUsKeyboard(key)) return keyCapText(asCapital(c));
  return withSpacedWords(keyName(key));
}

}  // namespace tercet::detail
