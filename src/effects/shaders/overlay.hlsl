// What the renderer draws over the game: the debugger, its lines, and labels.
cbuffer TercetFrame {
  row_major float4x4 toClip;
  float4 tint;
};

sampler2D atlas;

struct Corner {
  float3 position : POSITION;
  float2 uv : TEXCOORD0;
  float4 color : COLOR;
};

struct Fragment {
  float4 position : SV_Position;
  float4 color : COLOR;
  float2 uv : TEXCOORD0;
};

Fragment vertexMain(Corner v) {
  Fragment f;
  f.position = mul(float4(v.position, 1), toClip);
  f.color = v.color * tint;
  f.uv = v.uv;
  return f;
}

float4 pixelMain(Fragment f) : SV_Target { return f.color * tex2D(atlas, f.uv); }
