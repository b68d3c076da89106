// Bumps from the material's normal map. A mesh that has no tangents is given some.
#include "scene.fxh"

float Depth < float UIMin = 0; float UIMax = 3; > = 1;
float2 Repeats = {1, 1};

texture ColorMap : Diffuse;
texture NormalMap : Normal;
sampler ColorSampler = sampler_state { Texture = <ColorMap>; MinFilter = Linear; MagFilter = Linear; MipFilter = Linear; };
sampler NormalSampler = sampler_state { Texture = <NormalMap>; MinFilter = Linear; MagFilter = Linear; MipFilter = Linear; };

struct Mapped {
  Surface surface;
  float2 uv : TEXCOORD2;
  float3 right : TEXCOORD3;  // in the map
};

Mapped MapVertex(float4 position : POSITION, float3 normal : NORMAL, float3 tangent : TANGENT, float2 uv : TEXCOORD0) {
  Mapped mapped;
  mapped.surface = PlaceVertex(position, normal);
  mapped.uv = uv * Repeats;
  mapped.right = mul(tangent, (float3x3)World);
  return mapped;
}

float4 BumpPixel(Mapped mapped) : COLOR {
  float3 outwards = normalize(mapped.surface.normal), right = normalize(mapped.right);
  float3 bump = (tex2D(NormalSampler, mapped.uv).xyz * 2 - 1) * float3(Depth, Depth, 1);
  float3 normal = normalize(mul(bump, float3x3(right, cross(outwards, right), outwards)));

  float3 sky = lerp(float3(0.22, 0.28, 0.34), float3(0.44, 0.46, 0.58), normal.y * 0.5 + 0.5);
  float sun = saturate(dot(normal, -SunDirection)) * saturate(4 * dot(outwards, -SunDirection) + 0.5);
  float3 color = tex2D(ColorSampler, mapped.uv).rgb * (sky + sun * float3(0.85, 0.75, 0.6));
  return float4(color + 0.25 * sun * Glint(normal, normalize(Eye - mapped.surface.place), 40), 1);
}

technique NormalMapped {
  pass {
    VertexShader = compile vs_3_0 MapVertex();
    PixelShader = compile ps_3_0 BumpPixel();
  }
}
