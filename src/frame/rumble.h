#pragma once

#include <tercet/frame/key.h>

#include <array>

namespace tercet::detail {

// The last shake that a game asked of a pad. The window times it, so it ends even if the ticks stop.
struct Rumble {
  std::uint32_t count = 0;  // of those asked for; when it changes, this one begins
  float low = 0, high = 0;  // the two motors, from 0 to 1
  float seconds = 0;
};

using Rumbles = std::array<Rumble, kMaxPads>;

}  // namespace tercet::detail
