// Casts, operators, intrinsics and statements.
typedef vector<float, 3> Triple[2];
namespace parts { struct Pair { float2x2 m; int i[2]; }; }
static const float table[] = {1, -2.5, 1e9, 0x10, 010, 1u << 3};
static parts::Pair kept = {1, 2, 3, 4, 5, 6};
float4 given = float4(normalize(float2(3, 4)), cross(float3(1, 0, 0), 1).yz);
float3x3 turn = transpose((float3x3)2 * float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9));
float1x4 row; int3 whole; bool2 flags;

float later(float x, float y = 2);
void split(in float4 v, out int2 low, inout float high) { low = v; high *= v.w; }
float later(float x, float y) { return x > y ? x : -y; }

float4 vertexMain(float4 at : POSITION) : SV_Position {
  Triple t = {given, whole.xy};
  float2 low;
  split(at, low, t[1].z);
  float2(at.x, at.w) = turn._11_m12 + low;
  switch (whole.x) { case 0: at++; case 1: break; default: at = -at; }
  do { whole.y /= 1.5; if (any(flags && !whole.zz)) continue; } while (--whole.z > 0);
  sincos(at.x, low.x, low.y);
  return mul(row, (float4x4)table[whole.y]) + (float4)kept + mul(turn * turn, t[0]).xyzz + at * later(low.y);
}

float4 pixelMain(float4 at : SV_Position) : SV_Target {
  float e, m = frexp(at.x, e) + modf(at.y, at.z);
  uint bits = asuint(m) ^ countbits(whole.x) % 3 | f32tof16(e) + firstbithigh(7u) + reversebits(1u);
  float3 n = refract(reflect(at.xyz, given), faceforward(at, at, given), rcp(m));
  return pow(saturate(n.xyzz), 3) + smoothstep(0, bits, fwidth(at)) + isfinite(at) + dst(at, e) * determinant(turn) +
         isnan(m) + isinf(e) + clamp(whole.x, 0, 2) + abs(bits) + sign(whole).xyzz + round(at) + f16tof32(bits);
}
