// The sky and its light, the fog, and how light becomes colour.
#ifndef ATMOSPHERE_HLSLI
#define ATMOSPHERE_HLSLI

#include "world.hlsli"
#include "surface.hlsli"

// "world.hlsli" sets those that differ from a new world's, so that no pixel pays for what the world lacks.
#ifndef TERCET_SKY
#define TERCET_SKY 0  // a SkyKind
#endif
#ifndef TERCET_SKY_LIGHTS
#define TERCET_SKY_LIGHTS 0
#endif
#ifndef TERCET_FOG
#define TERCET_FOG 0  // 1 for one colour, 2 for the sky's
#endif
#ifndef TERCET_TONE_MAPPING
#define TERCET_TONE_MAPPING 1  // a ToneMapping
#endif

cbuffer TercetAtmosphere {
  float4 tercetCameraPlace;  // w is the exposure
  float4 tercetSkyRight, tercetSkyUp, tercetSkyForward;  // to the edges and the middle of the view
  float4 tercetSkyMap;  // the intensity, the rotation in turns, and the number of the roughest level
  float4 tercetZenith, tercetHorizon, tercetGround, tercetSunGlow;
  float4 tercetMatteSky[3];  // the procedural sky's roughest level, as a quadratic in the cosine
  float4 tercetReplacedAmbient;
  float4 tercetFogShape;  // density, start, height, falloff
  float4 tercetFogColor;  // w is the optical depth straight up
};

float brightest(float3 color) { return max(color.r, max(color.g, color.b)); }

// ---- The sky

#if TERCET_SKY
// Equirectangular. The last level is blurred as by a roughness of 1, and each before it by 0.6 times as much.
sampler2D tercetEnvironment;

float3 environmentTexel(float turns, float height, float rough) {
  float level = max(tercetSkyMap.z + log2(max(rough, 1e-4)) / 0.737, 0);
  return tex2Dlod(tercetEnvironment, float4(turns, acos(clamp(height, -1, 1)) / 3.14159265, 0, level)).rgb;
}

// The light from a unit direction, without the sun's disc: as it is, as a mirror of some roughness shows it, and as it
// falls on a matte surface that faces that way.
#if TERCET_SKY == 1
float3 mixSky(float zenith, float horizon, float glow) {
  return tercetZenith.rgb * zenith + tercetHorizon.rgb * horizon + tercetGround.rgb * saturate(1 - zenith - horizon) +
         tercetSunGlow.rgb * (glow * (0.3 * zenith + horizon));
}

// The formulas of proceduralSkyShares(), which cost a software renderer far less than its table does.
float3 sharpSky(float3 direction) {
  float zenith = 1 - exp(-4.5 * max(direction.y, 0)), away = 1 - dot(direction, tercetToSun.xyz);
  return mixSky(zenith, 1 - zenith - smoothstep(0, 0.2, -direction.y), 0.6 * exp(-24 * away) + 0.4 * exp(-2.7 * away));
}

float3 mirroredSky(float3 direction, float rough) {
  float2 share = environmentTexel(0, direction.y, rough).xy;
  return mixSky(share.x, share.y, environmentTexel(0, dot(direction, tercetToSun.xyz), rough).z);
}

float3 matteSky(float3 direction) {
  float3 cosines = float3(direction.yy, dot(direction, tercetToSun.xyz));
  float3 share = saturate(tercetMatteSky[0].xyz + (tercetMatteSky[1].xyz + tercetMatteSky[2].xyz * cosines) * cosines);
  return mixSky(share.x, share.y, share.z);
}
#else
float3 mirroredSky(float3 direction, float rough) {
  float bearing = atan2(direction.x, abs(direction.z) < 1e-6 ? 1e-6 : -direction.z);
  return environmentTexel(bearing / 6.28318531 + 0.5 + tercetSkyMap.y, direction.y, rough) * tercetSkyMap.x;
}

float3 sharpSky(float3 direction) { return mirroredSky(direction, 0); }
float3 matteSky(float3 direction) { return mirroredSky(direction, 1); }
#endif
#endif

// What the surface sends to the eye from the sky and from `ambient`, which is ambientLight().
float3 environmentLight(Surface s, float3 ambient) {
  // A rough surface's reflection leans from the mirror direction towards the normal.
  float3 mirrored = lerp(reflect(-s.toEye, s.normal), s.normal, s.roughness * s.roughness);
#if TERCET_SKY_LIGHTS
  ambient = max(ambient - tercetReplacedAmbient.rgb, 0);
  return s.matte * (matteSky(s.normal) + ambient) + s.gloss * (mirroredSky(unitOrZero(mirrored), s.roughness) + ambient);
#else
  // It is mirrored as brighter from above, or a metal would have no shape outside its highlights.
  return ambient * (s.matte + s.gloss * (1 + 0.7 * mirrored.y));
#endif
}

// ---- From light to colour

// Applies the exposure and the tone mapping.
float3 shownColor(float3 light) {
  light = clamp(light * tercetCameraPlace.w, 0, 1e6);
#if TERCET_TONE_MAPPING == 1
  // Above 0.8 the brightest channel follows a hyperbola towards 1. What is cut off whitens the others.
  float peak = max(brightest(light), 0.8);
  float shown = 1 - 0.04 / (peak - 0.6);
  return lerp(shown.xxx, light * (shown / peak), 1 / (1 + 0.15 * (peak - shown)));
#elif TERCET_TONE_MAPPING == 2
  // Narkowicz's fit to the ACES curve.
  light *= 0.6;
  return saturate(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14));
#else
  return light;
#endif
}

// ---- Fog

#if TERCET_FOG
// 1 in an effect that adds its colour to the picture.
float tercetAdditive;

float3 fogColor(float3 direction) {
  float3 aloft = normalize(float3(direction.x, max(direction.y, 0.02), direction.z));
#if TERCET_FOG == 1
  return tercetFogColor.rgb;
#elif TERCET_SKY == 1
  return shownColor(sharpSky(aloft));
#else
  return shownColor(mirroredSky(aloft, 0.4));  // blurred, or the picture would show through what is far
#endif
}

// The share of a point's colour that reaches the camera.
float clearness(float3 world) {
  float3 toEye = directionToEye(world);
  float depth = max(dot(tercetCameraPlace.xyz - world, toEye) - tercetFogShape.y, 0);
  // The mean of an exponential along the way, taken from its thicker end so that nothing overflows.
  float rise = toEye.y * depth * tercetFogShape.w, span = abs(rise);
  float thickest = exp(min(tercetFogShape.w * (tercetFogShape.z - world.y) + max(-rise, 0), 40));
  float mean = span < 0.02 ? 1 - span / 2 : (1 - exp(-span)) / span;
  return exp(-tercetFogShape.x * thickest * mean * depth);
}
#endif

// ---- The last step of a pixel shader

// For a colour that is to be shown as it is: adds the fog.
float4 finishUnlit(float4 color, float3 world) {
#if TERCET_FOG
  color.rgb = lerp(fogColor(-directionToEye(world)) * (1 - tercetAdditive), saturate(color.rgb), clearness(world));
#endif
  return color;
}

// For light: the exposure and the tone mapping too.
float4 finishLit(float4 light, float3 world) {
  // Blending sees nothing brighter than white, so a highlight on glass gets its strength back as coverage.
  float alpha = saturate(light.a * max(brightest(light.rgb) * tercetCameraPlace.w, 1));
  return finishUnlit(float4(shownColor(light.rgb), alpha), world);
}

#endif
