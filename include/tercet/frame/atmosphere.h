// The sky, the fog, and how light becomes colour. A game may change them in any tick.
#pragma once

#include <tercet/assets/material.h>

#include <cstdint>
#include <optional>

namespace tercet {

enum class SkyKind : std::uint8_t {
  None,        // the background colour
  Procedural,  // follows the sun through day, dusk and night
  Picture,     // as None while there is no picture
};

struct Sky {
  SkyKind kind = SkyKind::None;

  // Equirectangular: its middle lies along -Z, and its top row straight up.
  ImagePtr picture{};
  float rotation = 0;  // of the picture; anticlockwise, seen from above

  // The procedural sky's colours under a high sun.
  Color zenith{0.15f, 0.3f, 0.62f};
  Color horizon{0.56f, 0.68f, 0.8f};
  Color ground{0.2f, 0.19f, 0.17f};

  float intensity = 1;
  bool visible = true;  // false leaves the background colour behind everything
  bool lights = true;   // its light and reflections take the place of World::setAmbient()

  bool operator==(const Sky&) const = default;
};

// Of what lies d metres beyond `start`, the share exp(-density * d) is seen.
struct Fog {
  float density = 0;  // 0 for no fog
  float start = 0;    // metres from the camera

  // At y, the density is multiplied by exp(-falloff * (y - height)).
  float height = 0;
  float falloff = 0;

  std::optional<Color> color{};  // as it is shown; without one, that of the sky or background behind

  bool operator==(const Fog&) const = default;
};

enum class ToneMapping : std::uint8_t {
  None,     // each channel is cut off at 1
  Neutral,  // colours up to 0.8 are kept as they are; brighter ones keep their hue and fade to white
  Filmic,   // more contrast, and a longer fade
};

struct Atmosphere {
  Sky sky{};
  Fog fog{};

  // These apply to lit surfaces and the sky. Unlit colours, the fog's and the background are shown as they are.
  float exposure = 1;  // multiplies the light
  ToneMapping toneMapping = ToneMapping::Neutral;

  bool operator==(const Atmosphere&) const = default;
};

}  // namespace tercet
