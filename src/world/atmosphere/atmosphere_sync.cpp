#include "world/atmosphere/atmosphere_sync.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "effects/builtin_shaders.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// One stray NaN would otherwise blacken every pixel.
void bringInRange(float& value, float lowest = 0) { value = std::isnan(value) ? 0 : std::clamp(value, lowest, 1e9f); }

void bringInRange(Color& color) {
  for (float* channel : {&color.r, &color.g, &color.b}) bringInRange(*channel);
}

Atmosphere drawable(Atmosphere atmosphere) {
  Sky& sky = atmosphere.sky;
  Fog& fog = atmosphere.fog;
  for (float* amount : {&atmosphere.exposure, &sky.intensity, &fog.density, &fog.start, &fog.falloff})
    bringInRange(*amount);
  for (float* place : {&sky.rotation, &fog.height}) bringInRange(*place, -1e9f);
  for (Color* color : {&sky.zenith, &sky.horizon, &sky.ground}) bringInRange(*color);
  if (fog.color) bringInRange(*fog.color);

  if (sky.picture && !sky.picture->valid()) fail("the sky has a picture whose size does not agree with its pixels");
  if ((sky.kind == SkyKind::Picture && !sky.picture) || (!sky.visible && !sky.lights)) sky.kind = SkyKind::None;
  if (sky.kind == SkyKind::None) sky.visible = sky.lights = false;
  return atmosphere;
}

}  // namespace

AtmosphereSync::Macros AtmosphereSync::Macros::of(const Atmosphere& atmosphere) {
  const int fogColor = atmosphere.sky.visible && !atmosphere.fog.color ? 2 : 1;
  return {.sky = static_cast<int>(atmosphere.sky.kind),
          .skyLights = atmosphere.sky.lights ? 1 : 0,
          .fog = atmosphere.fog.density > 0 ? fogColor : 0,
          .toneMapping = static_cast<int>(atmosphere.toneMapping)};
}

std::string AtmosphereSync::Macros::text() const {
  if (*this == Macros()) return "";
  return fmt::format(
      "#define TERCET_SKY {}\n#define TERCET_SKY_LIGHTS {}\n#define TERCET_FOG {}\n#define TERCET_TONE_MAPPING {}\n",
      sky, skyLights, fog, toneMapping);
}

void AtmosphereSync::write(AtmosphereState& sent) {
  sent.settings = drawable(settings);
  if (ImagePtr& picture = sent.settings.sky.picture) picture = state_.graph.renderers.latest(picture);
  const Macros macros = Macros::of(sent.settings);
  const bool changed = std::exchange(macros_, macros) != macros;
  if (changed) state_.looks.setWorldHlsl(LookMaker::HlslPart::Atmosphere, macros.text());

  if (!sent.settings.sky.visible) {
    sent.skyShader = nullptr;
  } else if (changed || !sent.skyShader) {
    if (!skyShaders_) skyShaders_.emplace("sky", std::string(builtinShader("sky.hlsl")));
    sent.skyShader = skyShaders_->shader(0, macros.text()).value();
  }
}

}  // namespace tercet::detail
