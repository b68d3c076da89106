// A screen effect: the brightest parts are blurred at a quarter of the size and added back, and the corners darken.

float Threshold < float UIMin = 0; float UIMax = 1; > = 0.85;
float Strength < float UIMin = 0; float UIMax = 4; > = 1.2;
float Vignette < float UIMin = 0; float UIMax = 1; > = 0.3;
float2 ViewSize : ViewportPixelSize;

texture Scene : RenderColorTarget;
texture Bright : RenderColorTarget < float2 ViewportRatio = {0.25, 0.25}; >;
texture Spread : RenderColorTarget < float2 ViewportRatio = {0.25, 0.25}; >;

// With no states of its own, a sampler of such a texture is smooth and clamped.
sampler SceneSampler = sampler_state { Texture = <Scene>; };
sampler BrightSampler = sampler_state { Texture = <Bright>; };
sampler SpreadSampler = sampler_state { Texture = <Spread>; };

float3 Excess(float2 uv) { return saturate(tex2D(SceneSampler, uv).rgb - Threshold); }

float4 PickBright(float2 uv : TEXCOORD0) : COLOR {
  float2 a = 1 / ViewSize, b = float2(a.x, -a.y);
  return float4((Excess(uv + a) + Excess(uv - a) + Excess(uv + b) + Excess(uv - b)) / 4, 1);
}

float4 Blur(float2 uv : TEXCOORD0, uniform sampler source, uniform float2 axis) : COLOR {
  float4 sum = 0;
  for (int i = -6; i <= 6; ++i)
    sum += exp(-i * i / 16.0) * float4(tex2D(source, uv + axis * i * 4 / ViewSize).rgb, 1);
  return sum / sum.a;
}

float4 Combine(float2 uv : TEXCOORD0) : COLOR {
  float3 color = tex2D(SceneSampler, uv).rgb + Strength * tex2D(BrightSampler, uv).rgb;
  return float4(color * (1 - Vignette * smoothstep(0.3, 0.8, length(uv - 0.5))), 1);
}

technique Glow < string Script = "RenderColorTarget0=Scene; ScriptExternal=Color;"
                                 "Pass=Pick; Pass=Across; Pass=Down; Pass=Add;"; > {
  pass Pick < string Script = "RenderColorTarget0=Bright; Draw=Buffer;"; > {
    PixelShader = compile ps_3_0 PickBright();
  }
  pass Across < string Script = "RenderColorTarget0=Spread; Draw=Buffer;"; > {
    PixelShader = compile ps_3_0 Blur(BrightSampler, float2(1, 0));
  }
  pass Down < string Script = "RenderColorTarget0=Bright; Draw=Buffer;"; > {
    PixelShader = compile ps_3_0 Blur(SpreadSampler, float2(0, 1));
  }
  pass Add < string Script = "RenderColorTarget0=; Draw=Buffer;"; > {
    PixelShader = compile ps_3_0 Combine();
  }
}
