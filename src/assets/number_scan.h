// Checks over long arrays, written without branches so that they are vectorised.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace tercet::detail {

// Whether none of the floats that make up `bytes` is NaN or infinite.
inline bool floatsAreFinite(std::span<const std::byte> bytes) {
  // Adding one to an exponent of all ones carries into the sign's place.
  std::uint32_t carries = 0;
  const std::byte* const data = bytes.data();
  for (std::size_t i = 0, count = bytes.size() / sizeof(float); i < count; ++i) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, data + i * sizeof bits, sizeof bits);
    carries |= (bits & 0x7f800000u) + 0x00800000u;
  }
  return carries >> 31 == 0;
}

// T is made of floats alone.
template <class T>
bool isFinite(const T& value) {
  return floatsAreFinite(std::as_bytes(std::span(&value, 1)));
}

template <class T>
bool isFinite(const std::vector<T>& values) {
  return floatsAreFinite(std::as_bytes(std::span(values)));
}

// `bound` is at most 2^31.
inline bool allBelow(std::span<const std::uint32_t> values, std::size_t bound) {
  const std::uint32_t last = static_cast<std::uint32_t>(bound) - 1;
  std::uint32_t signs = 0;
  const std::uint32_t* const data = values.data();
  for (std::size_t i = 0, count = values.size(); i < count; ++i) signs |= data[i] | (last - data[i]);
  return signs >> 31 == 0;
}

}  // namespace tercet::detail
