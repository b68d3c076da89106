// The material's colour, with no light. A copy of this file can be loaded like any other effect.
#include "atmosphere.hlsli"

float4 color;
float alphaCutoff;
sampler2D colorMap;
float4 colorMapU, colorMapV;

struct Fragment {
  float4 position : SV_Position;
  float4 color : COLOR;
  float2 uv : TEXCOORD0;
  float3 world : TEXCOORD1;
};

Fragment vertexMain(Vertex v) {
  Fragment f;
  f.world = worldPosition(v);
  f.position = clipPosition(f.world);
  f.color = v.color * color;
  f.uv = mapCoordinates(v.uv0, v.uv1, colorMapU, colorMapV);
  return f;
}

float4 pixelMain(Fragment f) : SV_Target {
  float4 result = f.color;
#if TERCET_COLOR_MAP
  result *= tex2D(colorMap, f.uv);
#endif
#if TERCET_ALPHA_MASK
  clip(result.a - alphaCutoff);
#endif
  return finishUnlit(result, f.world);
}

technique11 Unlit {
  pass {
    SetVertexShader(CompileShader(vs_5_0, vertexMain()));
    SetPixelShader(CompileShader(ps_5_0, pixelMain()));
  }
}
