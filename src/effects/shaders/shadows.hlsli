// How much of a light gets to a surface, from 0 to 1.
#ifndef SHADOWS_HLSLI
#define SHADOWS_HLSLI

#include "world.hlsli"
#include "light_data.hlsli"

#if defined(TERCET_SUN_SHADOWS) || defined(TERCET_SPOT_SHADOWS)
Texture2D<float> tercetShadowMap;
SamplerComparisonState tercetShadowSampler;

float tercetShadowTap(float x, float y, float depth) {
  return tercetShadowMap.SampleCmpLevelZero(tercetShadowSampler, float2(x, y) * tercetAtlas.xy, depth);
}

// A filter of 1, 2, 1 over bilinear comparisons a texel apart. Four taps, each between two of its texels, make it.
float tercetFilteredShadow(float3 place) {
  float2 corner = floor(place.xy + 0.5), past = place.xy + 0.5 - corner;
  float2 lowWeight = 3 - 2 * past, highWeight = 1 + 2 * past;
  float2 low = corner - 1.5 + (2 - past) / lowWeight, high = corner + 0.5 + past / highWeight;
  return (lowWeight.y * (lowWeight.x * tercetShadowTap(low.x, low.y, place.z) +
                         highWeight.x * tercetShadowTap(high.x, low.y, place.z)) +
          highWeight.y * (lowWeight.x * tercetShadowTap(low.x, high.y, place.z) +
                          highWeight.x * tercetShadowTap(high.x, high.y, place.z))) / 16;
}

// In texels of a map that is square to `axis`. Being along the normal, it lifts the filter clear of a slanting surface
// and leaves a shadow at its caster's foot.
float3 tercetShadowLift(Surface s, float3 axis, float3 toLight) {
  float facing = dot(s.faceNormal, axis);
  return s.faceNormal * (1.5 * sqrt(saturate(1 - facing * facing))) + toLight * 0.5;
}
#endif

float sunShadow(Surface s) {
  float shade = 0;
#ifdef TERCET_SUN_SHADOWS
  float3x3 toSunSpace = float3x3(tercetSunRight.xyz, tercetSunUp.xyz, tercetSunBack.xyz);
  float3 offset = s.world - tercetGridOrigin.xyz;
  float3 place = mul(toSunSpace, offset);
  float3 lift = mul(toSunSpace, tercetShadowLift(s, tercetSunBack.xyz, tercetSunBack.xyz));
  float4 ahead = tercetCascadeEnds - dot(offset, tercetGridForward.xyz);
  float4 strengths = saturate(ahead * tercetCascadeFades);

  // Only where one cascade fades into the next does this run twice.
  float4 passed = step(ahead, 0) * step(float4(1, 2, 3, 4), tercetAtlas.z);
  float left = 1;
  [loop] for (int i = int(dot(passed, float4(1, 1, 1, 1))); i < int(tercetAtlas.z) && left > 0; ++i) {
    float4 scale = tercetCascadeScales[i];
    float share = left * dot(strengths, float4(i == 0, i == 1, i == 2, i == 3));
    shade += share * (1 - tercetFilteredShadow((place + lift * scale.w) * scale.xyz + tercetCascadeOffsets[i].xyz));
    left -= share;
  }
#endif
  return 1 - shade;
}

#ifdef TERCET_SPOT_SHADOWS
// `offset` goes from the light to the surface.
float tercetSpotShadow(Surface s, int tile, float3 offset, float3 axis) {
  float4 area = tercetSpotTiles[tile];
  float3 lifted = offset + tercetShadowLift(s, axis, -unitOrZero(offset)) * (area.w * dot(axis, offset));
  float4 projected = mul(float4(lifted, 1), tercetSpotMatrices[tile]);
  float3 place = projected.xyz / max(projected.w, 1e-12) * float3(area.z, -area.z, 1);
  float reaching = tercetFilteredShadow(float3(area.xy + place.xy, place.z));
  return max(abs(place.x), abs(place.y)) < area.z - 2 ? reaching : 1;
}
#endif

#endif
