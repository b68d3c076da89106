#pragma once

#include <tercet/core/result.h>

#include <memory>

#include "core/gl_context.h"

namespace tercet::detail {

// Through EGL, with no display. It is left current.
Result<std::unique_ptr<GlContext>> makeHeadlessContext();

}  // namespace tercet::detail
