#pragma once

#include <tercet/core/math.h>
#include <tercet/frame/key.h>

namespace tercet {

// One thing that the player or the window did. Positions are in pixels from the top left corner of the picture.
struct InputEvent {
  enum class Kind : std::uint8_t {
    Press,
    Release,
    MouseMove,
    Wheel,
    Resize,
    Quit,
    Text,
    KeyLabel,
    PadPlug,
    PadUnplug,
    PadButton,
    PadStick
  };

  Kind kind = Kind::Press;
  Key key = Key::None;
  Vec2 position{0};        // of the mouse; for Resize, the new size
  Vec2 delta{0};           // how far the mouse or its wheel moved; for Resize, the pixels in a point
  char32_t character = 0;  // of Text, which is sent only while one of the debugger's fields is typed in; of KeyLabel
  std::uint8_t pad = 0;
  PadStyle style = PadStyle::Xbox;  // of PadPlug
  Stick stick = Stick::Left;        // of PadStick

  // `pad` matters only for a pad's key. A pad that does something counts as plugged in.
  static InputEvent press(Key key, int pad = 0) {
    return onPad(key) ? push(key, 1, pad) : InputEvent{.kind = Kind::Press, .key = key};
  }
  static InputEvent release(Key key, int pad = 0) {
    return onPad(key) ? push(key, 0, pad) : InputEvent{.kind = Kind::Release, .key = key};
  }

  // A pad's trigger, or any other of its keys, is now this far down: from 0 to 1. That is kept in position.x.
  static InputEvent push(Key key, float amount, int pad = 0) {
    return {.kind = Kind::PadButton, .key = key, .position = {amount, 0}, .pad = static_cast<std::uint8_t>(pad)};
  }

  // From -1 to 1, with +x to the right and +y up.
  static InputEvent tilt(Stick stick, Vec2 position, int pad = 0) {
    return {.kind = Kind::PadStick, .position = position, .pad = static_cast<std::uint8_t>(pad), .stick = stick};
  }
  static InputEvent plug(int pad, PadStyle style = PadStyle::Xbox) {
    return {.kind = Kind::PadPlug, .pad = static_cast<std::uint8_t>(pad), .style = style};
  }
  static InputEvent unplug(int pad) { return {.kind = Kind::PadUnplug, .pad = static_cast<std::uint8_t>(pad)}; }

  // What the player's keyboard layout has on a key that types something. 0 is what a US keyboard has.
  static InputEvent label(Key key, char32_t character) {
    return {.kind = Kind::KeyLabel, .key = key, .character = character};
  }
  static InputEvent mouseMove(Vec2 position, Vec2 delta) {
    return {.kind = Kind::MouseMove, .position = position, .delta = delta};
  }
  static InputEvent wheel(float notches) { return {.kind = Kind::Wheel, .delta = {0, notches}}; }
  static InputEvent resize(int width, int height, float pixelsPerPoint = 1) {
    return {.kind = Kind::Resize, .position = {width, height}, .delta = Vec2(pixelsPerPoint)};
  }
  static InputEvent text(char32_t character) { return {.kind = Kind::Text, .character = character}; }
  static InputEvent quit() { return {.kind = Kind::Quit}; }

  bool fromPad() const { return kind >= Kind::PadPlug; }
};

}  // namespace tercet
