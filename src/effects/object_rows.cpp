#include "effects/object_rows.h"

#include <algorithm>

#include "core/text.h"

namespace tercet::detail {

Vec2 hashOfParameter(std::string_view name) {
  const std::uint64_t hash = stableHash(name);
  return {static_cast<float>(hash & 0xffffff), static_cast<float>(hash >> 40)};
}

std::size_t objectRowsOf(const ParameterType& type) {
  return 1 + static_cast<std::size_t>(std::max(type.elements, 1)) * (type.rows > 1 ? 4 : 1);
}

void appendObjectRows(const ParameterValues& values, std::vector<Vec4>& rows) {
  constexpr float kMore = 1, kColor = 2;
  std::size_t left = values.size();
  for (const auto& [name, value] : values) {
    const ParameterType& type = value.type();
    rows.emplace_back(hashOfParameter(name), static_cast<float>(objectRowsOf(type) - 1),
                      (--left > 0 ? kMore : 0) + (value.isColor() ? kColor : 0));
    const double* number = value.numbers().data();
    for (int element = 0; element < std::max(type.elements, 1); ++element) {
      for (int row = 0; row < (type.rows > 1 ? 4 : 1); ++row) {
        Vec4& held = rows.emplace_back(0.0f);
        for (int column = 0; row < type.rows && column < type.columns; ++column)
          held[column] = static_cast<float>(std::clamp(*number++, -3e38, 3e38));
      }
    }
  }
}

}  // namespace tercet::detail
