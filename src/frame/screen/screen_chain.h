#pragma once

#include "effects/screen/screen_plan.h"
#include "frame/look.h"

namespace tercet::detail {

// A camera's screen effects, ready to run. It never changes, so that the renderer knows a new one by its address.
struct ScreenChain {
  struct Link {
    const void* effect = nullptr;  // the same while only its parameters change
    ScreenPlan plan{};
    std::vector<Look::Part> passes{};
  };

  std::vector<Link> links{};  // in the order of running

  // Makes the picture's alpha 0 where no object is. It has no shader unless some plan asks for that.
  Look::Part backgroundMask{};
};

}  // namespace tercet::detail
