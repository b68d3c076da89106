// Molten rock: plates of crust that drift apart over a glow. It needs no texture, and gives its own light.
#include "atmosphere.hlsli"

float3 Crust < string UIWidget = "Color"; > = {0.035, 0.012, 0.01};
float3 Melt < string UIWidget = "Color"; > = {1.6, 0.42, 0.03};
float PlateSize < float UIMin = 0.5; float UIMax = 5; > = 1.7;  // metres

struct Fragment {
  float4 position : SV_Position;
  float3 world : TEXCOORD0;
};

Fragment LavaVertex(Vertex v) {
  Fragment f;
  f.world = worldPosition(v);
  f.position = clipPosition(f.world);
  return f;
}

// Each square of a grid holds one wandering point. A crack runs where the two nearest are equally far.
float DistanceToCrack(float2 place, float seconds) {
  float nearest = 8, second = 8;
  for (int i = 0; i < 9; ++i) {
    float2 cell = floor(place) + float2(i % 3 - 1, i / 3 - 1);
    float2 phase = cell * cell.yx * 1.7 + cell.yx * float2(12.9, 7.3) + cell * 4.1;
    float apart = distance(place, cell + 0.5 + 0.4 * sin(phase + seconds * 0.35));
    second = min(second, max(nearest, apart));
    nearest = min(nearest, apart);
  }
  return second - nearest;
}

float4 LavaPixel(Fragment f) : SV_Target {
  float seconds = tercetClock.x;
  float2 place = f.world.xz / PlateSize;
  place += 0.07 * sin(place.yx * 5 + seconds);
  float width = 0.2 + 0.09 * sin(place.x * 0.9 + seconds * 1.3) * sin(place.y * 0.7 - seconds);
  float heat = exp(-DistanceToCrack(place, seconds) / width);
  return finishLit(float4(Crust + Melt * heat * float3(1, heat, heat), 1), f.world);
}

technique11 Lava {
  pass {
    SetVertexShader(CompileShader(vs_5_0, LavaVertex()));
    SetPixelShader(CompileShader(ps_5_0, LavaPixel()));
  }
}
