#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace tercet::detail {

// A stable sort by each element's 64-bit `key`, which skips the bits that all keys share. `spare` is working space.
template <class Vector>
void radixSort(Vector& elements, Vector& spare) {
  constexpr int kDigitBits = 9;
  constexpr std::uint64_t kDigit = (1 << kDigitBits) - 1;
  std::uint64_t differing = 0;
  for (const auto& element : elements) differing |= element.key ^ elements.front().key;
  spare.resize(elements.size());
  while (differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~(kDigit << shift);
    std::array<std::uint32_t, kDigit + 1> places{};
    for (const auto& element : elements) ++places[element.key >> shift & kDigit];
    std::uint32_t first = 0;
    for (std::uint32_t& place : places) first += std::exchange(place, first);
    for (const auto& element : elements) spare[places[element.key >> shift & kDigit]++] = element;
    elements.swap(spare);
  }
}

}  // namespace tercet::detail
