sampler s;
float4 p(float2 uv : TEXCOORD) : COLOR { return tex1D(s, uv.x) + tex3Dbias(s, uv.xyxy); }
technique { pass { PixelShader = compile ps_2_0 p(); } }
