// Polished metal that mirrors a cube texture, and a second technique that shows the cube itself.
#include "scene.fxh"

float3 Metal < string UIWidget = "Color"; > = {0.95, 0.93, 0.9};

float4 MirrorPixel(Surface surface) : COLOR {
  float3 normal = normalize(surface.normal), toEye = normalize(Eye - surface.place);
  float3 seen = texCUBE(SurroundingsSampler, reflect(-toEye, normal)).rgb;
  return float4(seen * Fresnel(Metal, normal, toEye) + Glint(normal, toEye, 400), 1);
}

float4 SkyPixel(Surface surface) : COLOR { return texCUBE(SurroundingsSampler, surface.place - Eye); }

technique Mirror {
  pass {
    VertexShader = compile vs_3_0 PlaceVertex();
    PixelShader = compile ps_3_0 MirrorPixel();
  }
}

// For a mesh that is all round the camera.
technique Sky {
  pass {
    CullMode = None;
    VertexShader = compile vs_3_0 PlaceVertex();
    PixelShader = compile ps_3_0 SkyPixel();
  }
}
