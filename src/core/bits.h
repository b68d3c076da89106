#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace tercet::detail {

// Gives the place of each bit that is set, lowest first.
template <class Visit>
void forEachBit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace tercet::detail
