// Light in three bands, and an outline drawn by a pass of its own.
#include "scene.fxh"

float3 Paint < string UIWidget = "Color"; > = {1.0, 0.45, 0.25};
float3 Shade < string UIWidget = "Color"; > = {0.5, 0.35, 0.65};
float3 Ink < string UIWidget = "Color"; > = {0.08, 0.04, 0.1};
float InkWidth < string UIName = "Outline, in heights of the picture"; float UIMin = 0; float UIMax = 0.02; > = 0.004;

// A step that is one pixel wide, so that it is not jagged.
float Band(float value, float edge) { return saturate((value - edge) / max(fwidth(value), 1e-4) + 0.5); }

float4 PaintPixel(Surface surface) : COLOR {
  float3 normal = normalize(surface.normal);
  float facing = dot(normal, -SunDirection);
  float3 color = Paint * lerp(Shade, 1, 0.55 * Band(facing, 0) + 0.45 * Band(facing, 0.5));
  return float4(lerp(color, 1, 0.75 * Band(Glint(normal, normalize(Eye - surface.place), 1), 0.985)), 1);
}

// The back faces, pushed outwards on the screen, show only round the edge.
float4 OutlineVertex(float4 position : POSITION, float3 normal : NORMAL) : POSITION {
  Surface surface = PlaceVertex(position, normal);
  float4 beyond = mul(float4(surface.place + 0.01 * surface.normal, 1), ViewProjection);
  float2 outwards = (beyond.xy / beyond.w - surface.clip.xy / surface.clip.w) * ViewSize;
  surface.clip.xy += outwards / max(length(outwards), 1e-6) * 2 * InkWidth * ViewSize.y / ViewSize * surface.clip.w;
  return surface.clip;
}

float4 OutlinePixel() : COLOR { return float4(Ink, 1); }

technique Toon {
  pass Paint {
    VertexShader = compile vs_3_0 PlaceVertex();
    PixelShader = compile ps_3_0 PaintPixel();
  }
  pass Outline {
    CullMode = CW;
    VertexShader = compile vs_3_0 OutlineVertex();
    PixelShader = compile ps_3_0 OutlinePixel();
  }
}
