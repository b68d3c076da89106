// Numbers from their bytes or their text.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <optional>

#include "import/fbx/record.h"

namespace tercet::detail::fbx {

template <class T>
T loadNumber(const char* bytes, bool bigEndian) {
  std::array<char, sizeof(T)> copy{};
  std::memcpy(copy.data(), bytes, sizeof(T));
  if (bigEndian != (std::endian::native == std::endian::big)) std::reverse(copy.begin(), copy.end());
  return std::bit_cast<T>(copy);
}

// In bytes, or 0 if `type` is not the letter of an array.
std::size_t elementSize(char type);

// Also takes the ways in which C libraries print NaN and infinity.
std::optional<double> parseNumber(std::string_view word);

// The array in `record`, which is empty if the record is. Doubles hold every index, and every time within kMaxSeconds.
std::vector<double> decodeArray(const Record& record, Budget& numbers);

}  // namespace tercet::detail::fbx
