// The world's lights.
#ifndef LIGHTING_HLSLI
#define LIGHTING_HLSLI

#include "world.hlsli"
#include "surface.hlsli"

// What the surface sends to the eye from every light that has a direction.
float3 directLight(Surface s) { return tercetSunColor.rgb * reflectance(s, tercetToSun.xyz); }

// The light that comes equally from all sides.
float3 ambientLight() { return tercetAmbient.rgb; }

#endif
