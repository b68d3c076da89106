// What a pad's events mean, for all that must agree on it.
#pragma once

#include <tercet/frame/input_event.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tercet::detail {

// The gap between the two keeps a trembling thumb from pressing again and again.
inline constexpr float kPressAmount = 0.5f, kReleaseAmount = 0.33f;

inline constexpr std::size_t kPadKeys =
    static_cast<std::size_t>(Key::RightStickUp) - static_cast<std::size_t>(Key::PadA) + 1;

constexpr Key padKey(std::size_t index) { return static_cast<Key>(static_cast<std::size_t>(Key::PadA) + index); }

// Right, down and up follow it.
constexpr Key firstKeyOf(Stick stick) { return stick == Stick::Left ? Key::LeftStickLeft : Key::RightStickLeft; }

inline float withinUnit(float value) { return std::isnan(value) ? 0 : std::clamp(value, -1.0f, 1.0f); }

struct KeyAmount {
  Key key = Key::None;
  float amount = 0;

  // Two amounts in one zone do the same to a key.
  int zone() const { return (amount >= kReleaseAmount ? 1 : 0) + (amount >= kPressAmount ? 1 : 0); }
};

// The keys that an event sets. The rest are None.
inline std::array<KeyAmount, 4> amountsIn(const InputEvent& event) {
  const auto part = [](float value) { return std::max(0.0f, withinUnit(value)); };
  const Vec2 to = event.position;
  if (event.kind == InputEvent::Kind::PadButton) return {{{event.key, part(to.x)}}};
  if (event.kind != InputEvent::Kind::PadStick) return {};
  const auto key = [&](int way) { return static_cast<Key>(static_cast<int>(firstKeyOf(event.stick)) + way); };
  return {{{key(0), part(-to.x)}, {key(1), part(to.x)}, {key(2), part(-to.y)}, {key(3), part(to.y)}}};
}

}  // namespace tercet::detail
