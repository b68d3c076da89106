#pragma once

#include "effects/shader.h"

namespace tercet::detail {

// What is sampled in place of a texture that nothing has set.
Image standInImage(StandIn which, TextureKind kind);

}  // namespace tercet::detail
