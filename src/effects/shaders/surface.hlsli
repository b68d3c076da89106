// A point on a surface of glTF's metal and roughness model, and how it reflects.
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

  // setMaterial() fills in the rest.
  float3 matte;   // the share of light that is scattered evenly
  float3 shine;   // the share that a facet mirrors, head on
  float grazing;  // and edge on
  float3 boost;   // gives back the light that bounces between facets
  float3 gloss;   // the share of even surroundings that all the facets mirror to the eye
  float roughness;
};

// A smoother surface's highlight would be smaller than a pixel, and would flicker.
static const float tercetLeastRoughness = 0.08;

float fifthPower(float x) { return x * x * (x * x) * x; }

// After `normal` and `toEye` are set. A white surface gives back all the light that it gets, and no more.
void setMaterial(inout Surface s, float3 base, float metal, float rough, float specularScale) {
  s.roughness = saturate(rough);
  float alpha = s.roughness * s.roughness;
  float facing = saturate(dot(s.normal, s.toEye)), slant = 1 - facing;

  // Fitted to the two integrals of the split sum, with a root mean square error of about 0.02: what one bounce loses
  // for each part that it keeps, and Fresnel's weight averaged over the facets.
  float lost = alpha * (0.8 * slant + alpha * (2.9 * facing - 0.7));
  float fresnel = fifthPower(slant) / (1 + 11 * alpha * slant * slant);

  float coat = saturate(0.04 * specularScale), coatGrazing = saturate(specularScale), kept = 1 / (1 + lost);
  s.shine = lerp(coat.xxx, base, metal);
  s.grazing = lerp(coatGrazing, 1, metal);
  s.boost = 1 + s.shine * lost;

  float coatGloss = lerp(coat, coatGrazing, fresnel) * (1 + coat * lost) * kept;
  s.gloss = lerp(coatGloss.xxx, lerp(base, 1, fresnel) * (1 + base * lost) * kept, metal);
  s.matte = base * ((1 - metal) * (1 - coatGloss));
}

// The share of a light from the unit direction `toLight` that goes to the eye: the GGX distribution,
// height-correlated Smith visibility and Schlick's Fresnel term.
float3 reflectance(Surface s, float3 toLight) {
  float3 halfway = unitOrZero(toLight + s.toEye);
  float rough = max(s.roughness, tercetLeastRoughness);
  float alpha2 = rough * rough * (rough * rough);
  float lit = saturate(dot(s.normal, toLight)), seen = max(dot(s.normal, s.toEye), 1e-3);
  float aligned = saturate(dot(s.normal, halfway));

  float spread = (1 - aligned * aligned) + aligned * aligned * alpha2;
  float hidden = lit * sqrt(lerp(seen * seen, 1, alpha2)) + seen * sqrt(lerp(lit * lit, 1, alpha2));
  float3 mirrored = lerp(s.shine, s.grazing.xxx, fifthPower(1 - saturate(dot(s.toEye, halfway))));
  return (s.matte + mirrored * s.boost * (0.5 * alpha2 / (spread * spread * hidden))) * lit;
}

#endif
