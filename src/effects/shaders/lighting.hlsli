// The world's lights. The macros come from "world.hlsli", so that no pixel pays for a kind that the world lacks.
#ifndef LIGHTING_HLSLI
#define LIGHTING_HLSLI

#include "world.hlsli"
#include "light_data.hlsli"
#include "shadows.hlsli"

#ifdef TERCET_LIGHT_FUNCTIONS
#define TERCET_DEFINING_LIGHT_FUNCTIONS
#include "world.hlsli"
#undef TERCET_DEFINING_LIGHT_FUNCTIONS
#endif

#ifdef TERCET_LIGHT_LIST
// The rows of one light. A plain point light has only the first two, and a plain spot light the first five.
//   0  position; one over the range squared
//   1  colour; 0 for a point, 1 for a spot or 2 for everywhere, plus four times the number of its function
//   2  forward; the cosine of the outer angle
//   3  one over the fall in cosine across the cone's edge, its shadow's tile or -1, range, scale
//   4  up
//   5  and 6, its function's values
// Those that reach everywhere come first, with all seven.
StructuredBuffer<float4> tercetLights;

// Where each cluster's list starts, and then the lists, which hold the first rows of lights.
StructuredBuffer<uint> tercetLightGrid;

// The start and end of the list for a point in the camera's view.
uint2 tercetClusterAt(float3 world) {
  float3 offset = world - tercetGridOrigin.xyz;
  float depth = dot(offset, tercetGridForward.xyz);
  float2 across = float2(dot(offset, tercetGridRight.xyz), dot(offset, tercetGridUp.xyz));
  float octaves = log2(max(1 + (depth - tercetGridSlicing.x) * tercetGridSlicing.y, 0.5));
  float3 place = float3(across / (tercetGridOrigin.w > 0 ? depth : 1) + float2(tercetGridRight.w, tercetGridUp.w),
                        1 + octaves * tercetGridSlicing.z);
  uint3 size = uint3(tercetGridSize.xyz);
  uint3 cell = min(uint3(clamp(place, 0, tercetGridSize.xyz)), size - 1);
  uint cluster = (cell.z * size.y + cell.y) * size.x + cell.x;
  return uint2(tercetLightGrid[cluster], tercetLightGrid[cluster + 1]);
}

#ifdef TERCET_LIGHT_FUNCTIONS
LightData tercetLightData(uint row) {
  LightData light;
  light.position = tercetLights[row].xyz;
  light.color = tercetLights[row + 1].rgb;
  light.forward = tercetLights[row + 2].xyz;
  light.range = tercetLights[row + 3].z;
  light.scale = tercetLights[row + 3].w;
  light.up = tercetLights[row + 4].xyz;
  light.values[0] = tercetLights[row + 5];
  light.values[1] = tercetLights[row + 6];
  return light;
}
#endif

#ifdef TERCET_SPOT_LIGHTS
float tercetCone(Surface s, uint row, float3 offset) {
  float4 axis = tercetLights[row + 2];
  float2 edge = tercetLights[row + 3].xy;
  float within = saturate((dot(axis.xyz, unitOrZero(offset)) - axis.w) * edge.x);
  float share = within * within;
#ifdef TERCET_SPOT_SHADOWS
  [branch] if (edge.y >= 0 && share > 0) share *= tercetSpotShadow(s, int(edge.y), offset, axis.xyz);
#endif
  return share;
}
#endif

float3 tercetListedLight(Surface s, uint row) {
  float4 place = tercetLights[row], shine = tercetLights[row + 1];
  uint code = uint(shine.w);
  float3 offset = s.world - place.xyz;
  float reached = dot(offset, offset) * place.w;
  float window = saturate(1 - reached * reached);
  float share = window * window;
#ifdef TERCET_SPOT_LIGHTS
  [branch] if ((code & 3) == 1) share *= tercetCone(s, row, offset);
#endif

  float3 result = pointLight(s, place.xyz, shine.rgb);
#ifdef TERCET_GLOBAL_LIGHTS
  [branch] if (code == 2) result = shine.rgb * reflectance(s, -tercetLights[row + 2].xyz);
#endif
#ifdef TERCET_LIGHT_FUNCTIONS
  [branch] if (code > 3 && share > 0) result = tercetLightFunction(code >> 2, s, tercetLightData(row));
#endif
  return result * share;
}
#endif

// How many point and spot lights directLight() looks at there.
uint lightsNear(float3 world) {
#ifdef TERCET_LIGHT_LIST
  uint2 list = tercetClusterAt(world);
  return list.y - list.x;
#else
  return 0;
#endif
}

// What the surface sends to the eye from every light that has a direction.
float3 directLight(Surface s) {
  float3 sum = tercetSunColor.rgb * reflectance(s, tercetToSun.xyz) * sunShadow(s);
#ifdef TERCET_GLOBAL_LIGHTS
  [loop] for (uint i = 0; i < uint(tercetGridSize.w); ++i) sum += tercetListedLight(s, 7 * i);
#endif
#ifdef TERCET_LIGHT_LIST
  uint2 list = tercetClusterAt(s.world);
  [loop] for (uint at = list.x; at < list.y; ++at) sum += tercetListedLight(s, tercetLightGrid[at]);
#endif
  return sum;
}

// The light that comes equally from all sides.
float3 ambientLight() { return tercetAmbient.rgb; }

#endif
