// Settings that a game may change in any tick.
#pragma once

#include <cstdint>
#include <string>

namespace tercet {

// How opaque draws are grouped. Blended ones always follow them, from back to front.
enum class ClusterOrder : std::uint8_t {
  EffectFirst,    // fewest changes of shader
  MaterialFirst,  // fewest changes of texture
  FrontToBack,    // fewest hidden pixels shaded
};

// What is drawn between two ticks.
enum class Smoothing : std::uint8_t {
  Extrapolate,  // carries motion on past the last tick: no delay, but a sudden stop overshoots for one tick
  Interpolate,  // moves from the tick before to the last one: never overshoots, but runs one tick late
};

enum class Antialiasing : std::uint8_t {
  Automatic,  // on with a GPU, off with a software driver
  Off,
  On,  // four samples a pixel
};

struct GraphicsSettings {
  ClusterOrder clusterOrder = ClusterOrder::EffectFirst;
  Smoothing smoothing = Smoothing::Extrapolate;
  Antialiasing antialiasing = Antialiasing::Automatic;
  int anisotropy = 0;     // samples along a slanted texture, up to 16; 0 is 8 with a GPU and 1 with a software driver
  float detailError = 1;  // how many pixels a level of detail may be off by; 0 always draws the full mesh
  int shadowSize = 0;     // texels across a cascade, 64 to 4096; 0 is 2048 with a GPU and 1024 with a software driver
  bool gamma = true;      // encodes the picture as sRGB; false writes linear values as they are
};

struct WindowSettings {
  std::string title = "Tercet";
  bool fullScreen = false;
  bool vsync = true;
  bool captureMouse = false;  // hides the pointer and keeps it in the window; Input::mouseDelta() still moves

  bool operator==(const WindowSettings&) const = default;
};

}  // namespace tercet
