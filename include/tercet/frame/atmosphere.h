#pragma once

namespace tercet {

struct Atmosphere {};

}  // namespace tercet
