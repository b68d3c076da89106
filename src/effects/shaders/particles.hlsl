// Particles. Each is worked out afresh in every frame, from its spray, its number and its age.
#include "atmosphere.hlsli"

sampler2D colorMap;
float4 colorMapU, colorMapV;

struct Fragment {
  float4 position : SV_Position;
  float4 color : COLOR;      // dimmed by the fog
  float4 fog : TEXCOORD1;    // what that adds; w is 0 for a particle that hides nothing
  float2 uv : TEXCOORD0;
};

// SprayRows in particle_pass.h.
struct Spray {
  float3x4 pose;
  float4 births, drift, velocity, gravity, direction, volume, ranges, sizes, fades, color, endColor;
};

Spray sprayAt(uint row) {
  Spray s;
  s.pose = float3x4(tercetInstances[row], tercetInstances[row + 1], tercetInstances[row + 2]);
  s.births = tercetInstances[row + 3];      // the first one's age, the seconds between two, their count, the scale
  s.drift = tercetInstances[row + 4];       // from one birthplace to the next; w is the seed
  s.velocity = tercetInstances[row + 5];    // w is the first one's number
  s.gravity = tercetInstances[row + 6];     // w is the drag
  s.direction = tercetInstances[row + 7];   // w is the cosine of the spread
  s.volume = tercetInstances[row + 8];      // half of it; w is 1 for a box
  s.ranges = tercetInstances[row + 9];      // of lifetime and speed
  s.sizes = tercetInstances[row + 10];      // at birth and death, their variation, the stretch
  s.fades = tercetInstances[row + 11];      // in and out, the spin, and 1 unless it is additive
  s.color = tercetInstances[row + 12];
  s.endColor = tercetInstances[row + 13];
  return s;
}

// Whole numbers give the same on every device.
uint scramble(uint n) {
  n = (n ^ (n >> 16)) * 0x45d9f3bu;
  n = (n ^ (n >> 16)) * 0x45d9f3bu;
  return n ^ (n >> 16);
}

// Three numbers between 0 and 1.
float3 dice(uint n) {
  uint bits = scramble(n);
  return (float3(bits & 1023u, (bits >> 10) & 1023u, (bits >> 20) & 1023u) + 0.5) / 1024;
}

// Evenly spread over the cap about +Z whose edge has that cosine.
float3 inCone(float cosine, float2 chance) {
  float z = lerp(1, cosine, chance.x), angle = 6.2831853 * chance.y;
  return float3(float2(cos(angle), sin(angle)) * sqrt(max(1 - z * z, 0)), z);
}

float3 aboutAxis(float3 axis, float3 v) {
  float3 side = normalize(abs(axis.y) < 0.9 ? float3(axis.z, 0, -axis.x) : float3(0, -axis.z, axis.y));
  return side * v.x + cross(axis, side) * v.y + axis * v.z;
}

// How far a unit of speed and a unit of acceleration have taken it. The series is for where the difference cancels.
float2 travel(float drag, float age) {
  float x = drag * age, safe = max(x, 0.1), coasted = (1 - exp(-safe)) / safe;
  float2 series = float2(1, 0.5) - x * (float2(0.5, 1.0 / 6) - x * float2(1.0 / 6, 1.0 / 24));
  return (x < 0.1 ? series : float2(coasted, (1 - coasted) / safe)) * float2(age, age * age);
}

// An instance is eight particles of one spray, and a vertex's z says which.
Fragment vertexMain(Vertex v) {
  Spray s = sprayAt((v.instance >> 15) * 14);
  float index = float((v.instance & 32767u) * 8) + v.position.z;
  uint seed = scramble(scramble(uint(s.drift.w)) + (uint(s.velocity.w + index) & 0x7fffffu));
  float3 a = dice(seed), b = dice(seed + 1), c = dice(seed + 2), d = dice(seed + 3);

  float age = max(s.births.x - index * s.births.y, 0);
  float share = age / max(lerp(s.ranges.x, s.ranges.y, a.z), 1e-9);
  float alive = index < s.births.z && share < 1 ? 1 : 0;
  share = min(share, 1);

  float3 inBall = inCone(-1, b.xy) * pow(b.z, 1.0 / 3);
  float3 offset = lerp(inBall, 2 * b - 1, s.volume.w) * s.volume.xyz;
  float3 thrown = aboutAxis(s.direction.xyz, inCone(s.direction.w, a.xy)) * lerp(s.ranges.z, s.ranges.w, c.x);
  float3 velocity = mul(s.pose, float4(thrown, 0)) + s.velocity.xyz;
  float2 gone = travel(s.gravity.w, age);
  float3 centre = mul(s.pose, float4(offset, 1)) + s.drift.xyz * index + velocity * gone.x + s.gravity.xyz * gone.y;

  // The first two columns of the projection lie along the camera's own axes.
  float3 right = normalize(mul(tercetViewProjection, float4(1, 0, 0, 0)).xyz);
  float3 up = normalize(mul(tercetViewProjection, float4(0, 1, 0, 0)).xyz);
  float radius = 0.5 * lerp(s.sizes.x, s.sizes.y, share) * (1 - s.sizes.z * c.y) * s.births.w;
  float angle = s.fades.z > 0 ? 6.2831853 * d.x + s.fades.z * (2 * d.y - 1) * age : 0;
  float2 along = float2(sin(angle), cos(angle));
  float halfLength = radius;
  if (s.sizes.w > 0) {
    float3 tail = (velocity * exp(-s.gravity.w * age) + s.gravity.xyz * gone.x) * (0.5 * min(s.sizes.w, age));
    float3 toEye = directionToEye(centre);
    float3 seen = tail - toEye * (dot(tail, cross(right, up)) / max(dot(toEye, cross(right, up)), 0.1));
    float2 across = float2(dot(seen, right), dot(seen, up));
    float span = length(across);
    along = span > 1e-6 ? across / span : float2(0, 1);
    halfLength += min(span, 2 * length(tail));
    centre -= tail;
  }
  float2 corner = (float2(along.y, -along.x) * (v.position.x * radius) + along * (v.position.y * halfLength)) * alive;

  Fragment f;
  f.position = clipPosition(centre + right * corner.x + up * corner.y);
  f.color = lerp(s.color, s.endColor, share);
  f.color.rgb = shownColor(f.color.rgb);
  f.color.a *= saturate((share + 1e-6) / max(s.fades.x, 1e-6)) * saturate((1 - share) / max(s.fades.y, 1e-6));
  f.fog = float4(0, 0, 0, s.fades.w);
#if TERCET_FOG
  float clear = clearness(centre);
  f.color.rgb *= clear;
  f.fog.rgb = fogColor(-directionToEye(centre)) * ((1 - clear) * s.fades.w);
#endif
#if TERCET_COLOR_MAP
  float2 uv = v.position.xy * float2(0.5, -0.5) + 0.5;
  f.uv = mapCoordinates(uv, uv, colorMapU, colorMapV);
#else
  f.uv = v.position.xy;
#endif
  return f;
}

// Alpha is multiplied in, so that additive particles and blended ones share a draw.
float4 pixelMain(Fragment f) : SV_Target {
#if TERCET_COLOR_MAP
  float4 color = f.color * tex2D(colorMap, f.uv);
#else
  float inside = saturate(1 - dot(f.uv, f.uv));
  float4 color = float4(f.color.rgb, f.color.a * inside * inside);
#endif
  return float4(color.rgb + f.fog.rgb, f.fog.w) * color.a;
}
