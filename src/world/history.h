#pragma once

#include <optional>
#include <utility>

#include "frame/stage.h"

namespace tercet::detail {

// Remembers a value from tick to tick, to say how it is changing.
template <class T>
struct History {
  std::optional<T> last;
  bool changed = false;

  Changing<T> advance(T value) {
    const T step = value - last.value_or(value);
    last = value;
    const bool changedBefore = std::exchange(changed, step != T(0));
    return {value, step, changed && changedBefore};
  }
};

}  // namespace tercet::detail
