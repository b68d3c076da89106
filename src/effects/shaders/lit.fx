// A metal and roughness surface under the world's lights. A copy of this file can be loaded like any other effect.
#include "atmosphere.hlsli"
#include "lighting.hlsli"

float4 color;
float3 emissive;
float metallic, roughness, specular, alphaCutoff, normalScale, occlusionStrength;

sampler2D colorMap, metalRoughMap, normalMap, occlusionMap, emissiveMap;
float4 colorMapU, colorMapV, metalRoughMapU, metalRoughMapV, normalMapU, normalMapV;
float4 occlusionMapU, occlusionMapV, emissiveMapU, emissiveMapV;

struct Fragment {
  float4 position : SV_Position;
  float3 world : TEXCOORD0;
  float3 normal : TEXCOORD1;
  float4 color : COLOR;
#if TERCET_COLOR_MAP || TERCET_DETAIL_MAPS
  float4 uv : TEXCOORD2;
#endif
#if TERCET_DETAIL_MAPS
  float4 tangent : TEXCOORD3;
#endif
};

Fragment vertexMain(Vertex v) {
  Fragment f;
  f.world = worldPosition(v);
  f.position = clipPosition(f.world);
  f.normal = worldNormal(v);
  f.color = v.color * color;
#if TERCET_COLOR_MAP || TERCET_DETAIL_MAPS
  f.uv = float4(v.uv0, v.uv1);
#endif
#if TERCET_DETAIL_MAPS
  f.tangent = worldTangent(v);
#endif
  return f;
}

#if TERCET_DETAIL_MAPS
float3 mappedNormal(Fragment f, float3 normal) {
  float2 uv = mapCoordinates(f.uv.xy, f.uv.zw, normalMapU, normalMapV);

  // For a mesh without tangents: the directions in which u rises and v falls across this triangle.
  float2 uvX = ddx(uv), uvY = ddy(uv);
  float3 worldX = ddx(f.world), worldY = ddy(f.world);
  float winding = uvX.x * uvY.y < uvY.x * uvX.y ? -1 : 1;
  float3 tangent = (worldX * uvY.y - worldY * uvX.y) * winding;
  float3 bitangent = (worldX * uvY.x - worldY * uvX.x) * winding;
  if (f.tangent.w != 0) {
    tangent = f.tangent.xyz;
    bitangent = cross(normal, tangent) * f.tangent.w;
  }
  tangent = unitOrZero(tangent - normal * dot(normal, tangent));
  bitangent = unitOrZero(bitangent - normal * dot(normal, bitangent));

  float3 texel = tex2D(normalMap, uv).xyz * 2 - 1;
  return unitOrZero((tangent * texel.x + bitangent * texel.y) * normalScale + normal * texel.z);
}
#endif

float4 pixelMain(Fragment f, bool front : SV_IsFrontFace) : SV_Target {
  float4 base = f.color;
  float3 normal = unitOrZero(f.normal);
  float3 glow = emissive;
  float metal = metallic, rough = roughness, openness = 1;
#if TERCET_COLOR_MAP
  base *= tex2D(colorMap, mapCoordinates(f.uv.xy, f.uv.zw, colorMapU, colorMapV));
#endif
#if TERCET_DETAIL_MAPS
  float4 metalRough = tex2D(metalRoughMap, mapCoordinates(f.uv.xy, f.uv.zw, metalRoughMapU, metalRoughMapV));
  metal *= metalRough.b;
  rough *= metalRough.g;
  float occlusion = tex2D(occlusionMap, mapCoordinates(f.uv.xy, f.uv.zw, occlusionMapU, occlusionMapV)).r;
  openness = lerp(1, occlusion, occlusionStrength);
  glow *= tex2D(emissiveMap, mapCoordinates(f.uv.xy, f.uv.zw, emissiveMapU, emissiveMapV)).rgb;
  normal = mappedNormal(f, normal);
#endif
#if TERCET_ALPHA_MASK
  clip(base.a - alphaCutoff);
#endif
  if (!front) normal = -normal;

  Surface s;
  s.pixel = f.position;
  s.world = f.world;
  s.normal = normal;
  s.faceNormal = unitOrZero(front ? f.normal : -f.normal);
  s.toEye = directionToEye(f.world);
  setMaterial(s, base.rgb, saturate(metal), rough, specular);
  float3 light = directLight(s) + environmentLight(s, ambientLight()) * openness;
  bool hasNormal = dot(f.normal, f.normal) > 0;
  return finishLit(float4((hasNormal ? light : base.rgb) + glow, base.a), f.world);
}

technique11 Lit {
  pass {
    SetVertexShader(CompileShader(vs_5_0, vertexMain()));
    SetPixelShader(CompileShader(ps_5_0, pixelMain()));
  }
}
