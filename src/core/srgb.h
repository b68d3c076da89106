// The curve between linear light and the numbers that pictures store. Neither direction clamps.
#pragma once

#include <cmath>
#include <concepts>

namespace tercet::detail {

template <std::floating_point T>
T decodeSrgb(T encoded) {
  return encoded <= T(0.04045) ? encoded / T(12.92) : std::pow((encoded + T(0.055)) / T(1.055), T(2.4));
}

template <std::floating_point T>
T encodeSrgb(T linear) {
  return linear <= T(0.0031308) ? linear * T(12.92) : T(1.055) * std::pow(linear, 1 / T(2.4)) - T(0.055);
}

}  // namespace tercet::detail
