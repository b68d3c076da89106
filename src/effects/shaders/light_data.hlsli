// What the renderer says of a camera's lights, and what a light's own function may use.
#ifndef LIGHT_DATA_HLSLI
#define LIGHT_DATA_HLSLI

#include "surface.hlsli"

// In the world.
struct LightData {
  float3 position;
  float3 forward, up;
  float3 color;  // times the intensity
  float range;   // scaled; 0 for a light that reaches everywhere
  float scale;
  float4 values[2];
};

// What the surface sends to the eye from a point that shines with `shine`. It is no brighter within a centimetre.
float3 pointLight(Surface s, float3 position, float3 shine) {
  float3 offset = position - s.world;
  return shine * reflectance(s, unitOrZero(offset)) / max(dot(offset, offset), 1e-4);
}

cbuffer TercetLighting {
  float4 tercetGridOrigin;   // the camera; w is 1 with perspective
  float4 tercetGridForward;
  float4 tercetGridRight;    // columns for each metre; w is the middle column
  float4 tercetGridUp;       // the same for rows
  float4 tercetGridSlicing;  // the nearest lit depth, octaves for each metre there, and slices for each octave
  float4 tercetGridSize;     // w is the number of lights that reach every cluster

  float4 tercetAtlas;  // the size of a texel, and the number of cascades
  float4 tercetSunRight, tercetSunUp, tercetSunBack;
  float4 tercetCascadeScales[4];  // from the sun's space to texels and depth; w is a texel in metres
  float4 tercetCascadeOffsets[4];
  float4 tercetCascadeFades;  // one over the metres in which each fades out
  float4 tercetCascadeEnds;
  float4 tercetSpotTiles[8];  // the middle and half the width, in texels; w is a texel in metres, a metre away
  row_major float4x4 tercetSpotMatrices[8];
};

#endif
