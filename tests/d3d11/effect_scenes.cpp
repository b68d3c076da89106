#include <gtest/gtest.h>

#include "d3d11/scenes.h"

namespace tercet::test {
namespace {

constexpr const char* kOutlinedSource = R"(
float4x4 Wvp : WorldViewProjection;
float4x4 World : World;
float3 Tint = {1, 1, 1};
texture Paint : Diffuse;
sampler PaintSampler = sampler_state { Texture = <Paint>; MinFilter = Linear; MagFilter = Point; AddressU = Mirror; };

void Place(float4 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0, uniform float swell,
           out float4 clip : POSITION, out float2 at : TEXCOORD0, out float3x3 frame : TEXCOORD1, out float3 n : TEXCOORD5) {
  clip = mul(position + float4(normal * swell, 0), Wvp);
  at = 3 * uv;
  frame = (float3x3)World;
  n = normal;
}
float4 Shade(float3 n : TEXCOORD5, float3x3 frame : TEXCOORD1, float2 at : TEXCOORD0, float2 pixel : VPOS) : COLOR {
  float light = 0.6 + 0.4 * normalize(mul(n, frame)).y;
  return float4(Tint * light * (0.4 + tex2D(PaintSampler, at).rgb) * (fmod(pixel.y, 8) < 2 ? 0.7 : 1), 1);
}
float4 Ink(float face : VFACE) : COLOR { return float4(0.1, 0, 0.2 + 0.1 * face, 1); }

technique Outlined {
  pass { VertexShader = compile vs_3_0 Place(0); PixelShader = compile ps_3_0 Shade(); }
  pass { CullMode = CW; VertexShader = compile vs_3_0 Place(0.06); PixelShader = compile ps_3_0 Ink(); }
})";

constexpr const char* kMirrorSource = R"(
cbuffer PerFrame { float4x4 gViewProj : ViewProjection; float3 gEye : CameraPosition; };
cbuffer PerObject { float4x4 gWorld : World; float gBands[3] = {0.5, 1, 0.75}; };
TextureCube gSky;
SamplerState Smooth { Filter = MIN_MAG_MIP_LINEAR; };
BlendState Over { BlendEnable[0] = TRUE; SrcBlend = SRC_ALPHA; DestBlend = INV_SRC_ALPHA; };
DepthStencilState Mark { StencilEnable = TRUE; FrontFaceStencilPass = REPLACE; };
DepthStencilState Unmarked { DepthWriteMask = ZERO; StencilEnable = TRUE; FrontFaceStencilFunc = NOT_EQUAL; };

struct Corner { float4 clip : SV_Position; float3 place : PLACE; float3 normal : NORMAL; };
Corner Place(float3 position : POSITION, float3 normal : NORMAL, uniform float scale) {
  Corner corner;
  corner.place = mul(float4(position * scale, 1), gWorld).xyz;
  corner.clip = mul(float4(corner.place, 1), gViewProj);
  corner.normal = mul(normal, (float3x3)gWorld);
  return corner;
}
float4 Mirror(Corner corner) : SV_Target {
  float3 seen = gSky.Sample(Smooth, reflect(corner.place - gEye, normalize(corner.normal))).rgb;
  return float4(seen * gBands[uint(abs(corner.place.y) * 4) % 3], 1);
}
float4 Halo() : SV_Target { return float4(1, 0.5, 0, 0.5); }

technique11 Haloed {
  pass {
    SetVertexShader(CompileShader(vs_5_0, Place(1)));
    SetPixelShader(CompileShader(ps_5_0, Mirror()));
    SetDepthStencilState(Mark, 1);
  }
  pass {
    SetVertexShader(CompileShader(vs_5_0, Place(1.25)));
    SetPixelShader(CompileShader(ps_5_0, Halo()));
    SetDepthStencilState(Unmarked, 1);
    SetBlendState(Over, float4(0, 0, 0, 0), 0xffffffff);
  }
})";

constexpr const char* kBurstSource = R"(
float4x4 gWorld : World;
float4x4 gViewProj : ViewProjection;
float gBurst = 0.5;

struct Corner { float3 place : POSITION; };
struct Shard { float4 clip : SV_Position; float3 color : COLOR; };

Corner Place(float3 position : POSITION) { Corner corner = {mul(float4(position, 1), gWorld).xyz}; return corner; }

[maxvertexcount(6)]
void Burst(triangle Corner corners[3], uint number : SV_PrimitiveID, inout TriangleStream<Shard> shards) {
  float3 normal = normalize(cross(corners[1].place - corners[0].place, corners[2].place - corners[0].place));
  for (int copy = 0; copy < 2; ++copy) {
    for (int i = 0; i < 3; ++i) {
      Shard shard = {mul(float4(corners[i].place + normal * gBurst * copy, 1), gViewProj), abs(normal) * (number % 2 ? 1 : 0.6)};
      shards.Append(shard);
    }
    shards.RestartStrip();
  }
}
float4 Paint(Shard shard) : SV_Target { return float4(shard.color, 1); }

technique10 Bursting {
  pass {
    SetVertexShader(CompileShader(vs_4_0, Place()));
    SetGeometryShader(CompileShader(gs_4_0, Burst()));
    SetPixelShader(CompileShader(ps_4_0, Paint()));
  }
})";

void addOutlined(World& world) {
  const MeshRenderer ball{world.meshes().sphere(0.7f, 24),
                          world.effects().create("outlined.fx", kOutlinedSource).value(),
                          world.materials().create({.colorMap = {chequers()}})};
  for (int i = 0; i < 4; ++i) {
    const Ref<WorldObject> object = world.spawn();
    object->setRenderer(ball);
    object->setPose({1.7f * i - 2.5f, 1, 2}, yawPitchRoll(0.3f, 0.4f * i));
    EXPECT_TRUE(object->setParameter("Tint", Vec3(1, i / 3.0f, 1 - i / 3.0f)));
  }
}

void addMirror(World& world) {
  std::array<Image, 6> faces;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const auto channel = [i](int bit) { return static_cast<std::uint8_t>((i + 1) >> bit & 1 ? 240 : 30); };
    faces[i] = {2, 2, std::vector(4, Pixel{channel(0), channel(1), channel(2)})};
  }
  addShape(world, world.meshes().sphere(1.3f, 32), {0, 1.8f, 2},
           {.effect = world.effects().create("mirror.fx", kMirrorSource).value(),
            .parameters = {{"gSky", world.materials().createImage(Image::cube(faces))}}});
}

void addBurst(World& world) {
  addShape(world, world.meshes().sphere(1.2f, 10), {0, 2, 2},
           {.effect = world.effects().create("burst.fx", kBurstSource).value()});
}

void addGlow(World& world) {
  world.camera()->setScreenEffects({{world.effects().tryLoad("effects/glow.fx").value(), {{"Threshold", 0.5f}}}});
}

}  // namespace

std::vector<Scene> effectScenes() {
  return {
      {"Direct3D9StyleWithValuesOnObjects", stageFloor, addOutlined, 0.05,
       [](const FrameStats& stats) { EXPECT_EQ(stats.draws, 3); }},  // the floor, and two passes of four balls
      {"Direct3D11StyleWithCubeAndStencil", stageFloor, addMirror, 0.08},
      {"GeometryShader", stageFloor, addBurst, 0.05},
      {"ScreenEffect", stageShapes, addGlow, 0.3},
  };
}

}  // namespace tercet::test
