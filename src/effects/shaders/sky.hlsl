// The sky: one triangle over the whole view, at the farthest depth.
#include "atmosphere.hlsli"

struct Fragment {
  float4 position : SV_Position;
  float3 direction : TEXCOORD0;
};

Fragment vertexMain(float3 corner : POSITION) {
  Fragment f;
  f.position = float4(corner.xy, 0, 1);
  f.direction = tercetSkyForward.xyz + tercetSkyRight.xyz * corner.x + tercetSkyUp.xyz * corner.y;
  return f;
}

// Left out of sharpSky(), since surfaces get the sun as a light of its own.
float3 sunDisc(float3 direction) {
  const float radius = 0.012;  // radians
  float angle = length(direction - tercetToSun.xyz);
  float disc = 1 - smoothstep(0.8 * radius, 1.2 * radius, angle);
  float halo = exp(-angle * 30);
  return tercetSunColor.rgb * ((20 * disc + halo) * smoothstep(-0.01, 0.005, direction.y) * tercetSkyMap.x);
}

float4 pixelMain(Fragment f) : SV_Target {
  float3 direction = normalize(f.direction);
  float3 light = 0;
#if TERCET_SKY
  light = sharpSky(direction);
#endif
#if TERCET_SKY == 1
  light += sunDisc(direction);
#endif
  float3 color = shownColor(light);
#if TERCET_FOG
  float clear = direction.y > 0 ? exp(-tercetFogColor.w / max(direction.y, 1e-6)) : 0;
  color = lerp(fogColor(direction), saturate(color), clear);
#endif
  return float4(color, 1);
}
