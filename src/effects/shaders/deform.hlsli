// Skinning and morphs. tercet.hlsli includes it for a mesh that needs them.
#ifndef TERCET_DEFORM_HLSLI
#define TERCET_DEFORM_HLSLI

#define TERCET_MORPHS (TERCET_DEFORM & 2)
#define TERCET_MORPH_NORMALS (TERCET_DEFORM & 4)
#define TERCET_MORPH_TANGENTS (TERCET_DEFORM & 8)
#define TERCET_DUAL (TERCET_DEFORM & 16)
#define TERCET_FLAT (TERCET_DEFORM & 32)
#define TERCET_FLIPS (TERCET_DEFORM & 64)

// An object's pose follows its matrix in tercetInstances: its morph weights, and then its joints. A joint's place is
// counted in matrices from the object's. One that is used with dual quaternions is followed by its stretch, and then
// by the quaternion's two halves.
//
// tercetDeform has a record for each vertex:
//   (pairs of joints, morph targets, share of dual quaternion, mirror test)
//   (its position)                          if it is shaded flat
//   (place, weight, place, weight)          for each pair
//   (offset, number of the weight)          for each target that moves it; then those of its normal and tangent, if any
// A mirror test is a joint's place, or 0 for none. The vertex is drawn only if that joint's determinant has its sign.
StructuredBuffer<float4> tercetDeform;

struct TercetDeformation {
  float3x4 skin;
  float3 position, normal, tangent;  // to be added first
};

// Vertex::deform holds the addresses of the vertex's record and, if it is shaded flat, of its triangle's next two.
// They are raised to make ordinary floats of them.
uint tercetAddress(float held) { return asuint(held) - 0x20000000u; }

// Spelled out, since glslang fills most of (float3x4)0 from memory that it has not set.
float3x4 tercetZeroMatrix() { return float3x4(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0); }

float3x4 tercetJoint(uint instance, float place) { return tercetMatrix(instance + uint(place)); }

#if TERCET_DUAL
float3x4 tercetDualSkin(uint instance, uint first, uint end) {
  float4 heaviest = tercetInstances[tercetFirstRow(instance + uint(tercetDeform[first].x) + 2)];
  float4 q = 0, d = 0;
  float3x4 stretch = tercetZeroMatrix();
  for (uint i = 2 * first; i < 2 * end; ++i) {
    float4 pair = tercetDeform[i >> 1];
    float2 share = (i & 1) != 0 ? pair.zw : pair.xy;
    uint at = tercetFirstRow(instance + uint(share.x) + 2);
    float4 turn = tercetInstances[at];
    float weight = dot(turn, heaviest) < 0 ? -share.y : share.y;
    q += turn * weight;
    d += tercetInstances[at + 1] * weight;
    stretch += tercetJoint(instance, share.x + 1) * share.y;
  }
  float scale = 2 / dot(q, q);
  float3 move = (d.xyz * q.w - q.xyz * d.w + cross(q.xyz, d.xyz)) * scale;
  float3 s = q.xyz * scale;
  float3 x = float3(1 - s.y * q.y - s.z * q.z, s.x * q.y - s.z * q.w, s.x * q.z + s.y * q.w);
  float3 y = float3(s.x * q.y + s.z * q.w, 1 - s.x * q.x - s.z * q.z, s.y * q.z - s.x * q.w);
  float3 z = float3(s.x * q.z - s.y * q.w, s.y * q.z + s.x * q.w, 1 - s.x * q.x - s.y * q.y);
  return float3x4(float4(mul(x, stretch).xyz, move.x), float4(mul(y, stretch).xyz, move.y),
                  float4(mul(z, stretch).xyz, move.z));
}
#endif

TercetDeformation tercetDeformAt(uint instance, uint record) {
  float4 header = tercetDeform[record];
  uint first = record + (TERCET_FLAT != 0 ? 2 : 1), end = first + uint(header.x);
  TercetDeformation result;
  result.skin = tercetZeroMatrix();
  result.position = result.normal = result.tangent = float3(0, 0, 0);
  for (uint i = first; i < end; ++i) {
    float4 pair = tercetDeform[i];
    result.skin += tercetJoint(instance, pair.x) * pair.y + tercetJoint(instance, pair.z) * pair.w;
  }
#if TERCET_DUAL
  if (header.z > 0) result.skin = result.skin * (1 - header.z) + tercetDualSkin(instance, first, end) * header.z;
#endif
#if TERCET_MORPHS
  for (uint left = uint(header.y); left > 0; --left) {
    float4 offset = tercetDeform[end++];
    uint number = uint(offset.w);
    float4 four = tercetInstances[tercetFirstRow(instance) + 3 + (number >> 2)];
    float2 two = (number & 2) != 0 ? four.zw : four.xy;
    float weight = (number & 1) != 0 ? two.y : two.x;
    result.position += offset.xyz * weight;
#if TERCET_MORPH_NORMALS
    result.normal += tercetDeform[end++].xyz * weight;
#endif
#if TERCET_MORPH_TANGENTS
    result.tangent += tercetDeform[end++].xyz * weight;
#endif
  }
#endif
#if TERCET_FLIPS
  if (header.w != 0 && tercetHandedness(tercetJoint(instance, abs(header.w))) * header.w < 0) result.skin = tercetZeroMatrix();
#endif
  return result;
}

// Worked out once, however many of the functions in tercet.hlsli an effect calls.
static bool tercetHasDeformation = false;
static TercetDeformation tercetKeptDeformation;

TercetDeformation tercetDeformation(Vertex v) {
  if (!tercetHasDeformation) tercetKeptDeformation = tercetDeformAt(v.instance, tercetAddress(v.deform.x));
  tercetHasDeformation = true;
  return tercetKeptDeformation;
}

float3 tercetCorner(TercetDeformation d, uint record) {
  return mul(d.skin, float4(tercetDeform[record + 1].xyz + d.position, 1));
}

float3 posedPosition(Vertex v) {
  TercetDeformation d = tercetDeformation(v);
  return mul(d.skin, float4(v.position + d.position, 1));
}

float3 posedNormal(Vertex v) {
  TercetDeformation d = tercetDeformation(v);
#if TERCET_FLAT
  uint next = tercetAddress(v.deform.y), last = tercetAddress(v.deform.z);
  float3 own = tercetCorner(d, tercetAddress(v.deform.x));
  return unitOrZero(cross(tercetCorner(tercetDeformAt(v.instance, next), next) - own,
                          tercetCorner(tercetDeformAt(v.instance, last), last) - own));
#else
  return tercetTurnNormal(d.skin, v.normal + d.normal);
#endif
}

float4 posedTangent(Vertex v) {
  TercetDeformation d = tercetDeformation(v);
  return tercetTurnTangent(d.skin, float4(v.tangent.xyz + d.tangent, v.tangent.w));
}

#endif
