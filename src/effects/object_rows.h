// How an object's own parameters lie in the instance table. They come just before its matrix, and are read backwards
// from there by tercetOwnValue() in semantics.hlsli. Each has a head, and then one row for each vector or four for each
// matrix. A head is (the two halves of the name's hash, the number of rows, 1 if more follow plus 2 for a colour).
#pragma once

#include <tercet/effects/parameter.h>

namespace tercet::detail {

// Set in the number of an instance that has such rows.
inline constexpr std::uint32_t kHasOwnParameters = 1u << 30;

// Rows hold floats, so a whole number must be no larger than this.
inline constexpr double kLargestObjectInt = 1 << 24;

// Of one object.
inline constexpr std::size_t kMaxObjectRows = 1024;

// Two whole numbers that floats hold exactly.
Vec2 hashOfParameter(std::string_view name);

// With its head.
std::size_t objectRowsOf(const ParameterType& type);

// In the order of reading.
void appendObjectRows(const ParameterValues& values, std::vector<Vec4>& rows);

}  // namespace tercet::detail
