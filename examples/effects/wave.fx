// Water: the vertex shader moves a flat grid, and the pixel shader adds the waves that are too small for it.
#include "scene.fxh"

float Height < string UIName = "Of the longest wave, in metres"; float UIMin = 0; float UIMax = 0.4; > = 0.11;
float3 Deep < string UIWidget = "Color"; > = {0.02, 0.2, 0.32};
float3 Shallow < string UIWidget = "Color"; > = {0.1, 0.52, 0.56};

// The slopes along x and z, and the height, of a sum of ever shorter waves. They die down in the distance.
float3 Waves(float2 place, int count) {
  float3 sum = 0;
  float height = Height / (1 + dot(place, place) / 900), density = 1.1;
  for (int i = 0; i < count; ++i) {
    float2 heading = float2(cos(i * 2.4 + 0.5), sin(i * 2.4 + 0.5));
    float phase = dot(heading, place) * density + Seconds * sqrt(2 * density) + i * i;
    sum += height * float3(heading * density * cos(phase), sin(phase));
    height *= 0.6;
    density *= 1.5;
  }
  return sum;
}

Surface WaveVertex(float4 position : POSITION) {
  float3 place = mul(position, World).xyz;
  return PlaceVertex(position + float4(0, Waves(place.xz, 3).z, 0, 0), float3(0, 1, 0));
}

float4 WaterPixel(Surface surface) : COLOR {
  // Waves that are smaller than a pixel would only sparkle.
  float3 waves = Waves(surface.place.xz, 8) / (1 + 3 * length(fwidth(surface.place.xz)));
  float3 normal = normalize(float3(-waves.x, 1, -waves.y)), toEye = normalize(Eye - surface.place);
  float3 mirrored = reflect(-toEye, normal);
  float3 sky = texCUBE(SurroundingsSampler, float3(mirrored.x, abs(mirrored.y), mirrored.z)).rgb;
  float3 water = lerp(Deep, Shallow, saturate(0.4 + 2 * waves.z));
  return float4(lerp(water, sky, Fresnel(0.12, normal, toEye)) + Glint(normal, toEye, 600), 1);
}

technique Water {
  pass {
    VertexShader = compile vs_3_0 WaveVertex();
    PixelShader = compile ps_3_0 WaterPixel();
  }
}
