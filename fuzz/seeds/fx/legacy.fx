// Direct3D 9: annotations, sampler states, shader arrays and pass states.
#define COUNT 2
#define MAP(name, filter) texture name < string ResourceName = #name ".dds"; >; \
  sampler name##Sampler = sampler_state { Texture = <name>; MinFilter = filter; AddressU = Clamp; };
#if COUNT > 1 && !defined(PLAIN)
MAP(skin, Linear)
#else
#include "fuzz.fx"
#endif
sampler2D layers[COUNT] : register(s3);
float4x4 toClip : WorldViewProjection;
float4x3 bones[8];
const half3 tint < float UIMin = 0; float UIMax = 1.5e0f; > = {1, .5, 0.25h};
int choice = 1;

struct Out { float4 at : POSITION; float2 uv : TEXCOORD0; float4 color : COLOR0; };

Out bend(float4 at : POSITION, float2 uv : TEXCOORD, int4 joints : BLENDINDICES, uniform int used) {
  Out o = (Out)0;
  for (int i = 0; i < used; i++) o.at.xyz += mul(at, bones[joints[i]]);
  o.at = mul(float4(o.at.xyz, 1), toClip);
  o.uv = uv % 2;
  o.color = lit(uv.x, uv.y, i);
  return o;
}

float4 shade(Out o, float2 pixel : VPOS, float face : VFACE) : COLOR {
  clip(face);
  float4 c = tex2Dproj(skinSampler, o.color) + texCUBElod(skinSampler, pixel.xyxy) + tex2D(layers[choice], o.uv);
  return c * tint.rgbb;
}

VertexShader benders[] = {compile vs_2_0 bend(1), compile vs_3_0 bend(COUNT)};

technique Skin < string Script = "Pass=First;"; > {
  pass First { VertexShader = (benders[choice]); PixelShader = compile ps_3_0 shade(); CullMode = None; AlphaRef = 0x80; }
  pass { PixelShader = NULL; Texture[0] = <skin>; ColorWriteEnable = RED | ALPHA; SrcBlend = InvSrcAlpha; }
}
technique Old { pass { PixelShader = asm { ps.1.1 }; } }
