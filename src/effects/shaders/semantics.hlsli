// What the engine sets an effect's variables from. Vectors are rows. The matrices follow Direct3D: view space has +Z
// forward, and depth runs from 0 at the near plane to 1 at the far one.
#include "tercet.hlsli"

cbuffer TercetSemantics {
  row_major float4x4 tercetToView, tercetFromView, tercetToClip, tercetFromClip, tercetWorldToClip, tercetClipToWorld;
  float4 tercetCamera;         // w is the distance to the near plane
  float4 tercetCameraForward;  // and to the far one
  float4 tercetViewport;       // its size in pixels, and one over that
  float4 tercetTimes;          // seconds since the start and since the last frame; z is 1 if the picture is in sRGB
  float4 tercetAmbients[2];    // linear, and as pictures store it
  float4 tercetLightRows[20];  // a TercetLight for the sun, and for each of four point or spot lights
};

// A linear colour, as the file takes colours.
float4 tercetColorFor(float4 color) {
#if TERCET_GAMMA_SPACE
  if (tercetTimes.z > 0) {
    float3 curved = 1.055 * pow(max(color.rgb, 0.0031308), 1 / 2.4) - 0.055;
    color.rgb = lerp(color.rgb * 12.92, curved, step(0.0031308, color.rgb));
  }
#endif
  return color;
}

// ---- Matrices

float4x4 tercetIdentity() { return float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1); }

float4x4 tercetForRows(float3x4 m) { return transpose(float4x4(m[0], m[1], m[2], float4(0, 0, 0, 1))); }

#if TERCET_SCREEN
float4x4 tercetWorldMatrix() { return tercetIdentity(); }
#else
float4x4 tercetWorldMatrix() { return tercetForRows(tercetMatrix(tercetInstance)); }
#endif

float4x4 tercetWorldInverseMatrix() {
  float4x4 m = tercetWorldMatrix();
  float3 x = cross(m[1].xyz, m[2].xyz), y = cross(m[2].xyz, m[0].xyz), z = cross(m[0].xyz, m[1].xyz);
  float scale = 1 / dot(m[0].xyz, x);
  return tercetForRows(float3x4(float4(x, -dot(x, m[3].xyz)) * scale, float4(y, -dot(y, m[3].xyz)) * scale,
                                float4(z, -dot(z, m[3].xyz)) * scale));
}

#if TERCET_RIGHT_HANDED
float4x4 tercetTurnZ() { return float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1); }
float4x4 tercetViewMatrix() { return mul(tercetToView, tercetTurnZ()); }
float4x4 tercetViewInverseMatrix() { return mul(tercetTurnZ(), tercetFromView); }
float4x4 tercetProjectionMatrix() { return mul(tercetTurnZ(), tercetToClip); }
float4x4 tercetProjectionInverseMatrix() { return mul(tercetFromClip, tercetTurnZ()); }
#else
float4x4 tercetViewMatrix() { return tercetToView; }
float4x4 tercetViewInverseMatrix() { return tercetFromView; }
float4x4 tercetProjectionMatrix() { return tercetToClip; }
float4x4 tercetProjectionInverseMatrix() { return tercetFromClip; }
#endif
float4x4 tercetViewProjectionMatrix() { return tercetWorldToClip; }
float4x4 tercetViewProjectionInverseMatrix() { return tercetClipToWorld; }
float4x4 tercetWorldViewMatrix() { return mul(tercetWorldMatrix(), tercetViewMatrix()); }
float4x4 tercetWorldViewInverseMatrix() { return mul(tercetViewInverseMatrix(), tercetWorldInverseMatrix()); }
float4x4 tercetWorldViewProjectionMatrix() { return mul(tercetWorldMatrix(), tercetWorldToClip); }
float4x4 tercetWorldViewProjectionInverseMatrix() { return mul(tercetClipToWorld, tercetWorldInverseMatrix()); }

// A bone's number is its place in the object's pose, less one. A mesh with no pose has bones that do nothing.
#if TERCET_DEFORM
float4x4 tercetBone(int number) { return tercetForRows(tercetMatrix(tercetInstance + 1 + uint(number))); }
#else
float4x4 tercetBone(int number) { return tercetIdentity(); }
#endif
float4x4 tercetWorldBone(int number) { return mul(tercetBone(number), tercetWorldMatrix()); }

float4 tercetUnit(float4 direction) { return float4(unitOrZero(direction.xyz), 0); }

// ---- Lights

struct TercetLight {
  float4 position;   // w is the range, or 0 if there is no such light
  float4 direction;  // that the light travels in; w is the cosine of a spot light's outer angle, or else -1
  float4 color;
};

TercetLight tercetLightAt(int row) {
  TercetLight light;
  light.position = tercetLightRows[row];
  light.direction = tercetLightRows[row + 1];
  light.color = tercetLightRows[row + 2 + TERCET_GAMMA_SPACE];
  return light;
}

TercetLight tercetSunLight() { return tercetLightAt(0); }
TercetLight tercetLocalLight(int number) { return tercetLightAt(4 + 4 * number); }

float4 tercetAmbientLight() { return tercetAmbients[TERCET_GAMMA_SPACE]; }

float4 tercetLightPosition(TercetLight light) { return float4(light.position.xyz, 1); }
float4 tercetLightDirection(TercetLight light) { return float4(light.direction.xyz, 0); }
float4 tercetDirectionToLight(TercetLight light) { return float4(-light.direction.xyz, 0); }
float4 tercetLightColor(TercetLight light) { return light.color; }
float4 tercetLightAmbient(TercetLight light) { return tercetAmbientLight(); }
float4 tercetLightRange(TercetLight light) { return light.position.wwww; }

// Constant, linear and quadratic terms that leave a twenty-sixth of the light at its range.
float4 tercetLightAttenuation(TercetLight light) { return float4(1, 0, 25 / (light.position.w * light.position.w), 0); }

// ---- An object's own parameters, which lie as effects/object_rows.h says

// Where the value's first row is, how many rows it has, and whether it is a colour. All are 0 if the object has none.
uint3 tercetOwnValue(float2 name) {
  uint3 found = uint3(0, 0, 0);
  uint end = tercetFirstRow(tercetInstance);
  bool more = (tercetInstance & 0x40000000u) != 0;
  [loop] while (more) {
    float4 head = tercetInstances[end - 1];
    uint rows = uint(head.z), flags = uint(head.w);
    more = (flags & 1) != 0;
    if (head.x == name.x && head.y == name.y) {
      found = uint3(end - 2, rows, flags >> 1);
      more = false;
    }
    end -= 1 + rows;
  }
  return found;
}

float4 tercetOwnRow(uint3 value, uint row) {
  float4 held = tercetInstances[value.x - row];
  return value.z != 0 ? tercetColorFor(held) : held;
}
