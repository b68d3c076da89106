// What the effects here have in common. The engine sets each of these by its semantic, and only where it is used.

float4x4 World : World;
float4x4 NormalToWorld : WorldInverseTranspose;
float4x4 ViewProjection : ViewProjection;
float3 Eye : CameraPosition;
float3 SunDirection : LightDirection;  // the way that its light travels
float2 ViewSize : ViewportPixelSize;
float Seconds : Time;

texture Surroundings : Environment;
samplerCUBE SurroundingsSampler = sampler_state {
  Texture = <Surroundings>;
  MinFilter = Linear; MagFilter = Linear; MipFilter = Linear;
};

struct Surface {
  float4 clip : POSITION;
  float3 place : TEXCOORD0;
  float3 normal : TEXCOORD1;
};

Surface PlaceVertex(float4 position : POSITION, float3 normal : NORMAL) {
  Surface surface;
  surface.place = mul(position, World).xyz;
  surface.clip = mul(float4(surface.place, 1), ViewProjection);
  surface.normal = normalize(mul(normal, (float3x3)NormalToWorld));
  return surface;
}

// How much light a surface mirrors, from `least` when it faces the eye to all of it at a grazing angle.
float3 Fresnel(float3 least, float3 normal, float3 toEye) {
  return lerp(least, 1, pow(1 - saturate(dot(normal, toEye)), 5));
}

float Glint(float3 normal, float3 toEye, float sharpness) {
  return pow(saturate(dot(normal, normalize(toEye - SunDirection))), sharpness);
}
