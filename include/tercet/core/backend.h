#pragma once

#include <cstdint>

namespace tercet {

// The graphics API that draws. One that cannot be had is an error; no other takes its place.
enum class Backend : std::uint8_t {
  Default,  // Direct3D 11 on Windows, and OpenGL elsewhere
  OpenGl,
  Direct3D11,
  Null,  // culls, sorts and counts, but draws nothing and opens no window
};

}  // namespace tercet
