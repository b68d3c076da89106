#pragma once

#include <memory>

#include "core/gl_context.h"
#include "gpu/device.h"

namespace tercet::detail::gpu {

// The context must be current, and must outlive the device.
Result<std::unique_ptr<Device>> makeGlDevice(GlContext& context);

}  // namespace tercet::detail::gpu
