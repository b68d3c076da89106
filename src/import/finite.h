#pragma once

#include <tercet/core/math.h>

namespace tercet::detail {

template <class T>
bool allFinite(const T& vector) {
  return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector));
}

}  // namespace tercet::detail
