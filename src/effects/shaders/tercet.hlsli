// What the engine gives every effect. Vectors are rows: write mul(vector, matrix).
#ifndef TERCET_HLSLI
#define TERCET_HLSLI

cbuffer TercetFrame {
  row_major float4x4 tercetViewProjection;
  float4 tercetEye;  // the camera's position and 1; for an orthographic camera, the direction to it and 0
  float4 tercetToSun;
  float4 tercetSunColor;
  float4 tercetAmbient;
  float4 tercetClock;  // x is the time being drawn, in seconds
};

// An attribute that the mesh lacks is zero, but the colour is white.
struct Vertex {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float2 uv0 : TEXCOORD0;
  float2 uv1 : TEXCOORD1;
  float4 color : COLOR;
  uint instance : INSTANCE;
};

// Three for each instance: the rows of the matrix that takes a column vector to the world.
StructuredBuffer<float4> tercetInstances;

float3x4 objectToWorld(Vertex v) {
  uint first = 3 * v.instance;
  return float3x4(tercetInstances[first], tercetInstances[first + 1], tercetInstances[first + 2]);
}

float3 worldPosition(Vertex v) { return mul(objectToWorld(v), float4(v.position, 1)); }

// -1 when the object is mirrored, otherwise 1.
float handedness(Vertex v) {
  float3x4 m = objectToWorld(v);
  return dot(m[0].xyz, cross(m[1].xyz, m[2].xyz)) < 0 ? -1 : 1;
}

float3 unitOrZero(float3 v) { return v * rsqrt(max(dot(v, v), 1e-36)); }

// Right under non-uniform and negative scale too.
float3 worldNormal(Vertex v) {
  float3x4 m = objectToWorld(v);
  float3x3 cofactors = float3x3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
  return unitOrZero(mul(cofactors, v.normal)) * handedness(v);
}

float4 worldTangent(Vertex v) {
  return float4(unitOrZero(mul(objectToWorld(v), float4(v.tangent.xyz, 0))), v.tangent.w * handedness(v));
}

float4 clipPosition(float3 world) { return mul(float4(world, 1), tercetViewProjection); }

float3 directionToEye(float3 world) { return normalize(tercetEye.xyz - world * tercetEye.w); }

// Where to sample a map. `u` and `v` are the variables named after it, such as colorMapU and colorMapV.
float2 mapCoordinates(float2 uv0, float2 uv1, float4 u, float4 v) {
  float3 uv = float3(u.w > 0 ? uv1 : uv0, 1);
  return float2(dot(u.xyz, uv), dot(v.xyz, uv));
}

#endif
