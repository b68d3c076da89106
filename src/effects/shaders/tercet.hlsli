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
#if TERCET_DEFORM
  float4 deform : BLENDINDICES;
#endif
};

// Three for each instance: the rows of the matrix that takes a column vector to the world.
StructuredBuffer<float4> tercetInstances;

// Bit 30 of an instance's number says that it has parameters of its own.
uint tercetFirstRow(uint number) { return 3 * (number & 0x3fffffffu); }

float3x4 tercetMatrix(uint number) {
  uint first = tercetFirstRow(number);
  return float3x4(tercetInstances[first], tercetInstances[first + 1], tercetInstances[first + 2]);
}

float3 unitOrZero(float3 v) { return v * rsqrt(max(dot(v, v), 1e-36)); }

float tercetHandedness(float3x4 m) { return dot(m[0].xyz, cross(m[1].xyz, m[2].xyz)) < 0 ? -1 : 1; }

// Right under non-uniform and negative scale too.
float3 tercetTurnNormal(float3x4 m, float3 normal) {
  float3x3 cofactors = float3x3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
  return unitOrZero(mul(cofactors, normal)) * tercetHandedness(m);
}

float4 tercetTurnTangent(float3x4 m, float4 tangent) {
  return float4(unitOrZero(mul(m, float4(tangent.xyz, 0))), tangent.w * tercetHandedness(m));
}

// In the object's space, after any skinning and morphs.
#if TERCET_DEFORM
#include "deform.hlsli"
#else
float3 posedPosition(Vertex v) { return v.position; }
float3 posedNormal(Vertex v) { return v.normal; }
float4 posedTangent(Vertex v) { return v.tangent; }
#endif

float3x4 objectToWorld(Vertex v) { return tercetMatrix(v.instance); }

// -1 when the object is mirrored, otherwise 1.
float handedness(Vertex v) { return tercetHandedness(objectToWorld(v)); }

float3 worldPosition(Vertex v) { return mul(objectToWorld(v), float4(posedPosition(v), 1)); }
float3 worldNormal(Vertex v) { return tercetTurnNormal(objectToWorld(v), posedNormal(v)); }
float4 worldTangent(Vertex v) { return tercetTurnTangent(objectToWorld(v), posedTangent(v)); }

float4 clipPosition(float3 world) { return mul(float4(world, 1), tercetViewProjection); }

float3 directionToEye(float3 world) { return normalize(tercetEye.xyz - world * tercetEye.w); }

// Where to sample a map. `u` and `v` are the variables named after it, such as colorMapU and colorMapV.
float2 mapCoordinates(float2 uv0, float2 uv1, float4 u, float4 v) {
  float3 uv = float3(u.w > 0 ? uv1 : uv0, 1);
  return float2(dot(u.xyz, uv), dot(v.xyz, uv));
}

#endif
