#include "tercet.hlsli"

float4 vertexMain(Vertex v) : SV_Position { return clipPosition(worldPosition(v)); }
float4 pixelMain() : SV_Target { return float4(1, 1, 0, 1); }
