// The HUD's boxes, letters and, with HUD_IMAGE, images. Colours are as the picture stores them.
cbuffer TercetFrame {
  float4 toClip;  // xy: from pixels
};

sampler2D glyphs;
#ifdef HUD_IMAGE
sampler2D image;
#endif

struct Corner {
  float3 position : POSITION;  // z: 1 for a letter, -1 for an image
  float4 box : TANGENT;        // in pixels: half its size, its corners' radius, and how much inside its edge is drawn
  float2 uv : TEXCOORD0;
  float2 fromCenter : TEXCOORD1;
  float4 color : COLOR;
};

struct Fragment {
  float4 position : SV_Position;
  float4 color : COLOR;
  float3 uvAndKind : TEXCOORD0;
  float2 fromCenter : TEXCOORD1;
  float4 box : TEXCOORD2;
};

Fragment vertexMain(Corner v) {
  Fragment f;
  f.position = float4(v.position.xy * toClip.xy + float2(-1, 1), 0.5, 1);
  f.color = v.color;
  f.uvAndKind = float3(v.uv, v.position.z);
  f.fromCenter = v.fromCenter;
  f.box = v.box;
  return f;
}

float4 pixelMain(Fragment f) : SV_Target {
  float2 beyond = abs(f.fromCenter) - f.box.xy + f.box.z;
  float outside = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - f.box.z;
  float cover = saturate(0.5 - outside) * saturate(0.5 + outside + f.box.w);
  float ink = tex2D(glyphs, f.uvAndKind.xy).a;
  float4 color = float4(f.color.rgb, f.color.a * (f.uvAndKind.z > 0.5 ? ink : cover));
#ifdef HUD_IMAGE
  float4 texel = tex2D(image, f.uvAndKind.xy);
  float3 stored = lerp(12.92 * texel.rgb, 1.055 * pow(texel.rgb, 1 / 2.4) - 0.055, step(0.0031308, texel.rgb));
  color *= f.uvAndKind.z < -0.5 ? float4(stored, texel.a) : float4(1, 1, 1, 1);
#endif
  return color;
}
