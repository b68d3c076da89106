// A point on a metal and roughness surface, and how it reflects.
// Light is scaled so that a white matte surface facing a white sun is white.
#ifndef SURFACE_HLSLI
#define SURFACE_HLSLI

#include "tercet.hlsli"

struct Surface {
  float4 pixel;  // SV_Position
  float3 world;
  float3 normal;
  float3 faceNormal;  // before any normal map
  float3 toEye;
  float3 matte, shine;
  float roughness;
};

// The share of a light from the unit direction `toLight` that goes to the eye.
// The GGX distribution, with Kelemen's visibility term.
float3 reflectance(Surface s, float3 toLight) {
  float3 halfway = unitOrZero(toLight + s.toEye);
  float alpha = max(s.roughness * s.roughness, 0.01);
  float facing = saturate(dot(s.normal, halfway));
  float spread = facing * facing * (alpha * alpha - 1) + 1;
  float grazing = dot(s.toEye, halfway);
  float highlight = alpha * alpha / (4 * spread * spread * max(grazing * grazing, 0.1));
  return (s.matte + s.shine * highlight) * saturate(dot(s.normal, toLight));
}

#endif
