// What a vertex shader that knows nothing of the engine is given for each semantic.
#include "tercet.hlsli"

Vertex tercetVertex() {
  Vertex v;
  v.position = tercetPosition;
  v.normal = tercetNormal;
  v.tangent = tercetTangent;
  v.uv0 = tercetUv0;
  v.uv1 = tercetUv1;
  v.color = tercetColor;
  v.instance = tercetInstance;
#if TERCET_DEFORM
  v.deform = tercetDeformAddresses;
#endif
  return v;
}

float3 tercetPosedPosition() { return posedPosition(tercetVertex()); }
float3 tercetPosedNormal() { return posedNormal(tercetVertex()); }
float4 tercetPosedTangent() { return posedTangent(tercetVertex()); }

float3 tercetPlacedPosition() { return worldPosition(tercetVertex()); }
float3 tercetPlacedNormal() { return worldNormal(tercetVertex()); }
float4 tercetPlacedTangent() { return worldTangent(tercetVertex()); }

// After morphs, for a shader that does its own skinning.
#if TERCET_DEFORM
float3 tercetUnskinnedPosition() { return tercetPosition + tercetDeformation(tercetVertex()).position; }
float3 tercetUnskinnedNormal() { return unitOrZero(tercetNormal + tercetDeformation(tercetVertex()).normal); }
float4 tercetUnskinnedTangent() { return tercetTangent + float4(tercetDeformation(tercetVertex()).tangent, 0); }

// The numbers of the four heaviest bones, and their weights, which add up to 1.
float2x4 tercetShares() {
  uint record = tercetAddress(tercetDeformAddresses.x), first = record + (TERCET_FLAT != 0 ? 2 : 1);
  float4 heavy = tercetDeform[first], light = float4(heavy.x, 0, heavy.x, 0);
  if (tercetDeform[record].x > 1) light = tercetDeform[first + 1];
  float4 weights = float4(heavy.yw, light.yw);
  return float2x4(float4(heavy.xz, light.xz) - 1, weights / dot(weights, float4(1, 1, 1, 1)));
}
#else
float3 tercetUnskinnedPosition() { return tercetPosition; }
float3 tercetUnskinnedNormal() { return tercetNormal; }
float4 tercetUnskinnedTangent() { return tercetTangent; }
float2x4 tercetShares() { return float2x4(0, 0, 0, 0, 1, 0, 0, 0); }
#endif

// With no texture coordinates to follow, a tangent runs round the Y axis.
float4 tercetSomeTangent(float3 normal, float4 tangent) {
  float3 around = abs(normal.x) + abs(normal.z) > 1e-4 ? float3(normal.z, 0, -normal.x) : float3(1, 0, 0);
  return dot(tangent.xyz, tangent.xyz) > 0 ? tangent : float4(normalize(around), 1);
}

float3 tercetBinormal(float3 normal, float4 tangent) {
  float4 some = tercetSomeTangent(normal, tangent);
  return cross(normal, some.xyz) * some.w;
}
