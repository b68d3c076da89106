#include "core/srgb.h"
#include "gpu/canvas.h"

namespace tercet::test {
namespace {

class DeviceTargets : public Canvas {
 protected:
  TextureId target(TextureFormat format, int levels = 1) {
    return texture({.width = kCanvasSize, .height = kCanvasSize, .levels = levels, .format = format, .target = true});
  }
  void drawInto(PassDesc desc, const std::vector<Quad>& quads) {
    desc.area = kWholeCanvas;
    begin();
    pass(desc, quads);
    end();
  }
};

constexpr Vec4 kInTopHalf{0.5f, 0.25f, 0, 0}, kInBottomHalf{0.5f, 0.75f, 0, 0};
constexpr Area kTopHalf{0, 0, 16, 8};

TEST_F(DeviceTargets, AColorTargetKeepsItsAlphaAndOnlyFloatsPassOne) {
  for (const TextureFormat format : {TextureFormat::Color, TextureFormat::HalfColor, TextureFormat::FloatColor}) {
    const TextureId id = target(format);
    drawInto({.target = id, .clearColor = Color{0, 1, 0, 0.5f}}, {{.color = {2, 0, 0, 0.25f}, .area = kTopHalf}});
    EXPECT_EQ(count(kBlackInk), 256);
    const auto show = [&](Vec4 place) { return read(id, {}, place, "Texture2D", "t.Sample(s, c.color.xy).rgaa / 2"); };
    EXPECT_THAT(show(kInTopHalf), Shows(Vec4(format == TextureFormat::Color ? 0.5f : 1, 0, 0.125f, 1)));
    EXPECT_THAT(show(kInBottomHalf), Shows(Vec4(0, 0.5f, 0.25f, 1)));
  }
}

TEST_F(DeviceTargets, ATargetLastsBetweenFramesAndGetsMipmapsOnRequest) {
  const TextureId id = target(TextureFormat::Color, 5);
  drawInto({.target = id}, {{.color = kRedInk, .depth = 0.9f}});
  drawInto({.target = id}, {{.color = kGreenInk, .area = kTopHalf, .depth = 0.1f}});
  device().makeMipmaps(id);
  EXPECT_THAT(read(id, {}, {}, "Texture2D", "t.SampleLevel(s, c.uv, 4)"), Shows(Vec4(0.5f, 0.5f, 0, 1)));
}

TEST_F(DeviceTargets, ADepthTextureIsReadThroughAComparison) {
  const TextureId depth = target(TextureFormat::Depth);
  drawInto({.target = depth}, {{.area = kTopHalf, .program = program({.pixel = ""})}});
  const auto passes = [&](Comparison comparison, Vec4 place) {
    const SamplerState sampler{.mip = MipFilter::None, .compares = true, .comparison = comparison};
    return read(depth, sampler, place, "Texture2D<float>", "t.SampleCmpLevelZero(s, c.color.xy, 0.25).xxxx").r;
  };
  EXPECT_EQ(passes(Comparison::GreaterEqual, kInTopHalf), 0);
  EXPECT_EQ(passes(Comparison::GreaterEqual, kInBottomHalf), 1);
  EXPECT_EQ(passes(Comparison::Less, kInTopHalf), 1);
}

TEST_F(DeviceTargets, AnImageIsDrawnWithDepthWhileItShowsItsLastContents) {
  const TextureId image = texture(Image{16, 16, std::vector<Pixel>(256, {255, 0, 0})}, true);
  const ProgramId turned =
      program({"sampler2D s : register(s0);"
               "float4 main(Corner c) : SV_Target { return tex2D(s, c.uv).brga; }"});
  drawInto(
      {.target = image, .clearColor = Color{0, 0, 0}},
      {{.area = kTopHalf, .depth = 0.75f, .program = turned, .before = [&] { device().bindTexture(0, image, {}); }},
       {.color = Vec4(0.25f)}});
  EXPECT_THAT(read(image, {}, kInTopHalf), Shows(kGreenInk));
  EXPECT_THAT(read(image, {}, kInBottomHalf), Shows(Vec4(0.25f)));
}

TEST_F(DeviceTargets, CopiesTheBytesOfThePictureSoFarAndGoesOnDrawing) {
  frame_.srgb = true;
  for (const int samples : {1, 4}) {
    frame_.samples = samples;
    const TextureId bytes = texture({.width = 4, .height = 4, .format = TextureFormat::Color});
    const TextureId light = texture({.width = 2, .height = 2, .format = TextureFormat::SrgbColor});
    begin();
    pass({.area = kWholeCanvas}, {{.color = Vec4(0.25f), .area = kTopHalf}});
    device().copy({}, {12, 6, 4, 4}, bytes);
    device().copy(bytes, {1, 0, 2, 2}, light);
    pass({.area = kWholeCanvas, .clearDepth = false}, {{.color = {0, 0.5f, 0, 1}, .depth = 0.25f}});
    end();
    EXPECT_EQ(count(Vec4(encodeSrgb(0.25f))), 128);
    EXPECT_EQ(count({0, encodeSrgb(0.5f), 0, 1}), 128);
    EXPECT_THAT(read(bytes, {}, kInTopHalf), Shows(Vec4(encodeSrgb(encodeSrgb(0.25f)))));
    EXPECT_THAT(read(bytes, {}, kInBottomHalf), Shows(kBlackInk));
    EXPECT_THAT(read(light, {}, kInBottomHalf), Shows(Vec4(encodeSrgb(0.25f))));
  }
}

}  // namespace
}  // namespace tercet::test
