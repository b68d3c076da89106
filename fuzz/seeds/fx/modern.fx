// Direct3D 10: constant buffers, texture objects, state blocks and a geometry shader.
struct Lamp { float3 place; bool on; float4 color[2]; };
cbuffer Frame : register(b0) { row_major matrix toClip; Lamp lamps[2]; uint count : packoffset(c9.x); };
Texture2D<float4> map; Texture2DArray pages; Texture2D<float> shadow; Texture3D fog; Buffer<uint2> list;
SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; AddressU = WRAP; MaxAnisotropy = 4; };
SamplerComparisonState compare { ComparisonFunc = LESS; BorderColor = float4(0, 0, 0, 1); };
BlendState Add { BlendEnable[0] = TRUE; DestBlend = ONE; RenderTargetWriteMask[0] = 0x0F; };
DepthStencilState Keep { DepthWriteMask = ZERO; FrontFaceStencilPass = INCR; };

struct Corner { float3 at : PLACE; nointerpolation uint number : NUMBER; };
struct Spark { float4 at : SV_Position; centroid float2 uv : UV; uint face : SV_PrimitiveID; };

Corner place(float3 at : POSITION, uint number : SV_VertexID) {
  Corner c = {at + fog.SampleLevel(smooth, at, 0).xyz, list.Load(number).y};
  return c;
}

[maxvertexcount(4)]
void spread(line Corner ends[2], uint face : SV_PrimitiveID, inout TriangleStream<Spark> sparks) {
  [unroll] for (uint i = 0; i < 4; ++i) {
    Spark s = {mul(toClip, float4(ends[i >> 1].at, 1)), i & 1, ends[0].number, face};
    sparks.Append(s);
  }
  sparks.RestartStrip();
}

float shaded(Texture2D<float> from, float3 at) { return from.SampleCmpLevelZero(compare, at.xy, at.z, int2(1, -1)); }

float4 glow(Spark s, bool front : SV_IsFrontFace, out float depth : SV_Depth) : SV_Target {
  uint w, h, levels;
  map.GetDimensions(0, w, h, levels);
  depth = shaded(shadow, s.at.xyz) + shadow.GatherRed(smooth, s.uv).w + shadow[s.uv];
  if (!front) discard;
  return map.SampleGrad(smooth, s.uv, ddx(s.uv), ddy(s.uv), w) + pages.Sample(smooth, s.at.xyz) * lamps[count].color[h];
}

technique11 Sparks {
  pass {
    SetVertexShader(CompileShader(vs_4_0, place()));
    SetGeometryShader(CompileShader(gs_4_0, spread()));
    SetPixelShader(CompileShader(ps_5_0, glow()));
    SetBlendState(Add, float4(0, 0, 0, 0), 0xFFFFFFFF);
    SetDepthStencilState(Keep, 1);
    SetRasterizerState(NULL);
  }
}
