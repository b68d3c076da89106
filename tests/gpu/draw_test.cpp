#include "gpu/canvas.h"

namespace tercet::test {
namespace {

using DeviceDraws = Canvas;

TEST_F(DeviceDraws, TheFirstRowIsTheTopAndAPassKeepsToItsArea) {
  begin();
  pass({.area = {8, 0, 8, 4}, .clearColor = Color{0, 0, 1}}, {{.color = kRedInk, .area = {0, 0, 16, 8}}});
  end();
  EXPECT_THAT(at(8, 1), Shows(kRedInk));
  EXPECT_THAT(at(15, 2), Shows(kBlueInk));
  EXPECT_EQ(count(kRedInk), 16);
  EXPECT_EQ(count(kBlueInk), 16);
  EXPECT_FALSE(device().lost());
}

TEST_F(DeviceDraws, DepthIsClippedToZeroAndOneUnlessClamped) {
  EXPECT_THAT(draw({{.depth = 1.1f}}), Shows(kBlackInk));
  EXPECT_THAT(draw({{.depth = -0.1f, .state = {.depth = {Comparison::Always}}}}), Shows(kBlackInk));
  begin();
  pass({.area = kWholeCanvas, .clampDepth = true}, {{.color = kRedInk, .depth = 1.1f}});
  end();
  EXPECT_EQ(count(kRedInk), 256);
}

TEST_F(DeviceDraws, TheScissorChangesBetweenDrawsAndEndsWithThePass) {
  const auto within = [](Vec4 color, Area area) {
    return Quad{.color = color, .before = [area] { device().setScissor(area); }};
  };
  frame_.samples = 4;
  draw({within(kRedInk, {1, 2, 3, 4}), within(kBlueInk, {5, 5, 0, 3}), within(kGreenInk, {14, -3, 9, 5})});
  EXPECT_EQ(count(kRedInk), 12);
  EXPECT_EQ(count(kGreenInk), 4);
  EXPECT_EQ(count(kBlueInk), 0);
  EXPECT_THAT(at(1, 2), Shows(kRedInk));
  EXPECT_THAT(at(15, 0), Shows(kGreenInk));
  draw({{.color = kBlueInk}});
  EXPECT_EQ(count(kBlueInk), 256);
}

TEST_F(DeviceDraws, EachInstanceGetsItsNumberAndAbsentAttributesHaveDefaults) {
  const ProgramId placed = program({.vertex = R"(
    StructuredBuffer<float4> places : register(t4);
    Corner main(AT(0) float3 p : TEXCOORD0, AT(1) float3 normal : TEXCOORD1, AT(5) float4 color : TEXCOORD5,
                AT(15) uint number : TEXCOORD15) {
      Corner c = {float4(p.xy + places[number].xy, 0.5, 1), color * float4(places[number].zw, 1, 1) + normal.xyzz, p.xy};
      return c;
    })"});
  const BufferId corners = buffer<Vec3>(BufferUse::Vertices, {{9, 9, 9}, {-1, 0, 0}, {0, 0, 0}, {-1, 1, 0}});
  const BufferId indices = buffer<std::uint32_t>(BufferUse::Indices, {9, 0, 1, 2});
  const BufferId numbers = buffer<std::uint32_t>(BufferUse::Vertices, {1, 2, 0, 3});
  const BufferId places =
      buffer<Vec4>(BufferUse::Structured, {{0, 0, 1, 0}, {1, 0, 0, 0}, {0, -1, 0, 1}, {1, -1, 1, 1}});
  const DrawCommand commands[] = {{3, 1, 1, 1, 0}, {3, 2, 1, 1, 1}, {3, 1, 1, 1, 3}};
  begin();
  device().beginPass({.area = kWholeCanvas}, commands);
  device().bindInstances(numbers);
  device().bindBuffer(4, places);
  device().bindPipeline({.program = placed, .layout = {1}});
  device().bindGeometry(corners, indices);
  device().draw(1, 2);
  device().endPass();
  end();
  EXPECT_THAT(at(1, 6), Shows(Vec4(1, 0, 1, 1)));
  EXPECT_THAT(at(9, 6), Shows(kBlackInk));
  EXPECT_THAT(at(1, 14), Shows(Vec4(0, 1, 1, 1)));
  EXPECT_THAT(at(9, 14), Shows(Vec4(1)));
}

TEST_F(DeviceDraws, ConstantsAreAsTheyWereAtEachDrawAndCopyWithTheirBuffer) {
  const ProgramId tinted =
      program({"cbuffer Last : register(b11) { float4 unused; float4 tint; };"
               "float4 main(Corner c) : SV_Target { return tint; }"});
  const BufferId first = buffer<Vec4>(BufferUse::Constants, {kBlueInk, kRedInk});
  const BufferId copied = buffer<Vec4>(BufferUse::Constants, {kBlueInk, kBlueInk, kBlueInk});
  device().copy(first, copied, 2 * sizeof(Vec4));
  const auto change = [&] { device().write(copied, sizeof(Vec4), std::as_bytes(std::span(&kGreenInk, 1))); };
  draw({{.program = tinted, .before = [&] { device().bindConstants(kConstantSlots - 1, copied); }},
        {.area = {0, 0, 4, 4}, .program = tinted, .before = change}});
  EXPECT_EQ(count(kRedInk), 240);
  EXPECT_EQ(count(kGreenInk), 16);
}

TEST_F(DeviceDraws, AGeometryStageAddsTrianglesAndReadsConstants) {
  const ProgramId doubled = program({.geometry = R"(
    cbuffer View : register(b4) { float4 step; };
    [maxvertexcount(6)] void main(triangle Corner corners[3], inout TriangleStream<Corner> stream) {
      stream.Append(corners[0]); stream.Append(corners[1]); stream.Append(corners[2]);
      stream.RestartStrip();
      for (int i = 0; i < 3; ++i) {
        Corner c = corners[i];
        c.position += step;
        c.color = c.color.grba;
        stream.Append(c);
      }
    })"});
  const BufferId step = buffer<Vec4>(BufferUse::Constants, {{1, -1, 0, 0}});
  draw(
      {{.color = kRedInk, .area = {0, 0, 4, 4}, .program = doubled, .before = [&] { device().bindConstants(4, step); }},
       {.color = kBlueInk, .area = {0, 4, 2, 2}}});
  EXPECT_EQ(count(kRedInk), 16);
  EXPECT_EQ(count(kGreenInk), 16);
  EXPECT_EQ(count(kBlueInk), 4);
  EXPECT_THAT(at(9, 9), Shows(kGreenInk));
}

}  // namespace
}  // namespace tercet::test
