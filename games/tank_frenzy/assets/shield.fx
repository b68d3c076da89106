// Energy that is seen through: a tank's shield on a sphere, or a force field on a box. It is brightest edge on.
#include "atmosphere.hlsli"

float3 Tint < string UIWidget = "Color"; > = {0.1, 0.5, 1};
float Strength < bool PerObject = true; float UIMin = 0; float UIMax = 3; > = 1;

struct Fragment {
  float4 position : SV_Position;
  float3 world : TEXCOORD0;
  float3 normal : TEXCOORD1;
  float3 offset : TEXCOORD2;  // from the object's origin, so that the pattern goes along with it
};

Fragment ShieldVertex(Vertex v) {
  Fragment f;
  f.world = worldPosition(v);
  f.position = clipPosition(f.world);
  f.normal = worldNormal(v);
  f.offset = mul(objectToWorld(v), float4(v.position, 0));
  return f;
}

float4 ShieldPixel(Fragment f) : SV_Target {
  float seconds = tercetClock.x;
  float rim = 1 - saturate(dot(normalize(f.normal), directionToEye(f.world)));
  float wave = f.offset.y * 6 + sin(f.offset.x * 1.3 + seconds * 2) + sin(f.offset.z * 1.3 - seconds * 1.7);
  float band = 0.5 + 0.5 * sin(wave - seconds * 5);
  float glow = (0.1 + 0.9 * rim * rim * rim + 0.22 * band * band * band * band) * Strength;
  return finishUnlit(float4(Tint + 0.4 * glow * glow, saturate(glow)), f.world);
}

technique11 Shield {
  pass {
    AlphaBlendEnable = true;
    SrcBlend = SrcAlpha;
    DestBlend = InvSrcAlpha;
    ZWriteEnable = false;
    SetVertexShader(CompileShader(vs_5_0, ShieldVertex()));
    SetPixelShader(CompileShader(ps_5_0, ShieldPixel()));
  }
}
