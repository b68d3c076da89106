// The benchmark's lighting as a Direct3D 9 game would write it. It knows nothing of the engine, or of instancing.

float4x4 worldViewProjection : WorldViewProjection;
float4x4 worldInverseTranspose : WorldInverseTranspose;
float4 materialDiffuse : Diffuse;
float3 lightDirection : Direction < string Object = "DirectionalLight0"; >;
float3 lightColor : Diffuse < string Object = "DirectionalLight0"; >;
float3 ambient : Ambient;

struct VertexOut {
  float4 position : POSITION;
  float3 normal : TEXCOORD0;
};

VertexOut transform(float4 position : POSITION, float3 normal : NORMAL) {
  VertexOut result;
  result.position = mul(position, worldViewProjection);
  result.normal = mul(normal, (float3x3)worldInverseTranspose);
  return result;
}

float4 shade(float3 normal : TEXCOORD0) : COLOR {
  float facing = saturate(dot(normalize(normal), -lightDirection));
  return float4(materialDiffuse.rgb * (ambient + lightColor * facing), materialDiffuse.a);
}

technique Diffuse {
  pass P0 {
    VertexShader = compile vs_2_0 transform();
    PixelShader = compile ps_2_0 shade();
  }
}
