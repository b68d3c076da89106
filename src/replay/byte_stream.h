// The numbers and texts of a recording, as the same bytes on every machine.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"

namespace tercet::detail {

// Adds to the end of a vector.
class ByteSink {
 public:
  explicit ByteSink(std::vector<std::byte>& bytes) : bytes_(bytes) {}

  // Lowest byte first.
  void fixed(std::uint64_t value, int size) {
    for (int i = 0; i < size; ++i) bytes_.push_back(static_cast<std::byte>(value >> (8 * i)));
  }

  // Seven bits to a byte, lowest first. The top bit says that more follow.
  void number(std::uint64_t value) {
    for (; value >= 128; value >>= 7) fixed(value | 128, 1);
    fixed(value, 1);
  }

  void real(float value) { fixed(std::bit_cast<std::uint32_t>(value), 4); }
  void raw(std::span<const std::byte> bytes) {
    bytes_.resize(bytes_.size() + bytes.size());  // GCC 12 sees an overflow in insert()
    std::ranges::copy(bytes, std::span(bytes_).last(bytes.size()).begin());
  }
  void text(std::string_view value) { block(std::as_bytes(std::span(value))); }
  void block(std::span<const std::byte> bytes) {
    number(bytes.size());
    raw(bytes);
  }

 private:
  std::vector<std::byte>& bytes_;
};

// Reads what a ByteSink wrote. Past the end it gives zeros, and is no longer sound().
class ByteSource {
 public:
  explicit ByteSource(std::span<const std::byte> bytes) : rest_(bytes) {}

  bool sound() const { return sound_; }
  void reject() { sound_ = false; }
  std::span<const std::byte> rest() const { return rest_; }

  std::span<const std::byte> raw(std::uint64_t size) {
    sound_ &= size <= rest_.size();
    if (!sound_) return rest_ = {};
    const std::span<const std::byte> taken = rest_.first(static_cast<std::size_t>(size));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  std::uint64_t fixed(int size) {
    const std::span<const std::byte> bytes = raw(static_cast<std::uint64_t>(size));
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= static_cast<std::uint64_t>(bytes[i]) << (8 * i);
    return value;
  }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = fixed(1);
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
    reject();
    return 0;
  }

  float real() { return std::bit_cast<float>(static_cast<std::uint32_t>(fixed(4))); }
  std::span<const std::byte> block() { return raw(number()); }
  std::string text() { return std::string(asText(block())); }

 private:
  std::span<const std::byte> rest_;
  bool sound_ = true;
};

}  // namespace tercet::detail
