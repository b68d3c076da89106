#pragma once

#include <tercet/core/math.h>
#include <tercet/frame/key.h>

namespace tercet {

// One thing that the player or the window did. Positions are in pixels from the top left corner of the picture.
struct InputEvent {
  enum class Kind : std::uint8_t { Press, Release, MouseMove, Wheel, Resize, Quit, Text };

  Kind kind = Kind::Press;
  Key key = Key::None;
  Vec2 position{0};        // of the mouse; for Resize, the new size
  Vec2 delta{0};           // how far the mouse or its wheel moved; for Resize, the pixels in a point
  char32_t character = 0;  // of Text, which is sent only while one of the debugger's fields is typed in

  static InputEvent press(Key key) { return {.kind = Kind::Press, .key = key}; }
  static InputEvent release(Key key) { return {.kind = Kind::Release, .key = key}; }
  static InputEvent mouseMove(Vec2 position, Vec2 delta) {
    return {.kind = Kind::MouseMove, .position = position, .delta = delta};
  }
  static InputEvent wheel(float notches) { return {.kind = Kind::Wheel, .delta = {0, notches}}; }
  static InputEvent resize(int width, int height, float pixelsPerPoint = 1) {
    return {.kind = Kind::Resize, .position = {width, height}, .delta = Vec2(pixelsPerPoint)};
  }
  static InputEvent text(char32_t character) { return {.kind = Kind::Text, .character = character}; }
  static InputEvent quit() { return {.kind = Kind::Quit}; }
};

}  // namespace tercet
