#pragma once

namespace tercet::detail {

// The sky, the fog and the exposure, as they are sent in every tick.
struct AtmosphereState {};

}  // namespace tercet::detail
