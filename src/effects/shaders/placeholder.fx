// Stands in for an effect that could not be loaded.
#include "tercet.hlsli"

float4 vertexMain(Vertex v) : SV_Position { return clipPosition(worldPosition(v)); }

float4 pixelMain() : SV_Target { return float4(1, 0, 1, 1); }

technique11 Placeholder {
  pass {
    SetVertexShader(CompileShader(vs_5_0, vertexMain()));
    SetPixelShader(CompileShader(ps_5_0, pixelMain()));
  }
}
