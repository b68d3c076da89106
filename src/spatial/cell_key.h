#pragma once

#include <tercet/core/bounds.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace tercet::detail {

// Where a box belongs, as a string of bits: its size class, then its centre's coordinates interleaved from the
// coarsest bit down, then its id. Boxes that share a long prefix are neighbours of about one size, and the id keeps
// even coincident boxes apart. A bit's place in the string is its rank.
class CellKey {
 public:
  static constexpr unsigned kRanks = 160;

  // The bit of one rank, in the form that is quickest to read.
  struct Bit {
    std::uint8_t word = 0, shift = 0;
  };

  CellKey() = default;
  CellKey(const Aabb& box, std::uint32_t id) {
    const Vec3 center = box.center();
    words_ = {sizeClass(box), fixedPoint(center.x), fixedPoint(center.z), fixedPoint(center.y), id};
  }

  static Bit bitOf(unsigned rank) {
    const bool spatial = rank >= 32 && rank < 128;
    const unsigned word = spatial ? 1 + (rank - 32) % 3 : rank / 32;
    return {static_cast<std::uint8_t>(word), static_cast<std::uint8_t>(31 - (spatial ? (rank - 32) / 3 : rank % 32))};
  }

  unsigned operator[](Bit bit) const { return words_[bit.word] >> bit.shift & 1; }

  // The rank of the first bit that differs, or kRanks.
  unsigned firstDifference(const CellKey& other) const {
    const auto agreeing = [&](std::size_t word) {
      return static_cast<unsigned>(std::countl_zero(words_[word] ^ other.words_[word]));
    };
    if (agreeing(0) < 32) return agreeing(0);
    const unsigned spatial = std::min({3 * agreeing(1), 3 * agreeing(2) + 1, 3 * agreeing(3) + 2});
    return spatial < 96 ? 32 + spatial : 128 + agreeing(4);
  }

 private:
  // 0 below 8 m, and one more for each factor of 8.
  static std::uint32_t sizeClass(const Aabb& box) {
    const Vec3 size = box.size();
    const std::uint32_t exponent = std::bit_cast<std::uint32_t>(std::max({size.x, size.y, size.z, 1.0f})) >> 23;
    return (exponent - 127) / 3;
  }

  // Steps of 1/256 m out to 5,000 km. The origin lies a third of the way into every cell that holds it, so that the
  // ground and other round numbers are not cell walls.
  static std::uint32_t fixedPoint(float metres) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(std::clamp(metres * 256, -1.4e9f, 1.4e9f))) +
           0x55555555;
  }

  std::array<std::uint32_t, 5> words_{};
};

}  // namespace tercet::detail
