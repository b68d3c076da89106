#include <fmt/core.h>

#include "core/srgb.h"
#include "gpu/canvas.h"

namespace tercet::test {
namespace {

using DeviceTextures = Canvas;

constexpr Pixel kRedTexel{255, 0, 0}, kGreenTexel{0, 255, 0}, kBlueTexel{0, 0, 255}, kWhiteTexel{255, 255, 255};
constexpr SamplerState kNearest{Filter::Point, Filter::Point, MipFilter::Point};

Image fourTexels() { return {2, 2, {kRedTexel, kGreenTexel, kBlueTexel, kWhiteTexel}}; }

TEST_F(DeviceTextures, AnImageStartsAtTheTopLeftAndIsFilteredAsAsked) {
  const TextureId id = texture(fourTexels());
  EXPECT_THAT(read(id, kNearest, {0.4f, 0.1f, 0, 0}), Shows(kRedInk));
  EXPECT_THAT(read(id, kNearest, {0.4f, 0.9f, 0, 0}), Shows(kBlueInk));
  EXPECT_THAT(read(id, {}, {0.5f, 0.25f, 0, 0}), Shows(Vec4(0.5f, 0.5f, 0, 1)));
  EXPECT_THAT(read(id, {}, {}, "Texture2D", "t.SampleLevel(s, 0.25, 1)"), Shows(Vec4(0.5f)));
  EXPECT_THAT(read(texture(Image{1, 1, {{128, 128, 128}}}, true), {}, {}), Shows(Vec4(decodeSrgb(128 / 255.0f))));
}

TEST_F(DeviceTextures, EachAxisHasItsOwnAddressing) {
  const TextureId id =
      texture({.width = 2, .height = 2, .format = TextureFormat::Color, .kind = TextureKind::Volume, .layers = 2});
  std::vector<Pixel> corners(8);
  for (std::size_t i = 0; i < 8; ++i)
    corners[i] = {std::uint8_t(i & 1 ? 255 : 0), std::uint8_t(i & 2 ? 255 : 0), std::uint8_t(i & 4 ? 255 : 0)};
  device().write(id, 0, corners);

  struct Case {
    Address address;
    std::array<float, 3> values;  // at -0.75, 1.25 and 1.75
  };
  for (const Case& each : {Case{Address::Repeat, {0, 0, 1}},
                           {Address::Clamp, {0, 1, 1}},
                           {Address::Mirror, {1, 1, 0}},
                           {Address::MirrorOnce, {1, 1, 1}},
                           {Address::Border, {0.5f, 0.5f, 0.5f}}}) {
    for (int axis = 0; axis < 3; ++axis) {
      SamplerState sampler = kNearest;
      (axis == 0 ? sampler.addressU : axis == 1 ? sampler.addressV : sampler.addressW) = each.address;
      sampler.border = {0.5f, 0.5f, 0.5f, 1};
      for (std::size_t i = 0; i < 3; ++i) {
        Vec4 place(0.25f);
        place[axis] = std::array{-0.75f, 1.25f, 1.75f}[i];
        EXPECT_NEAR(read(id, sampler, place, "Texture3D", "t.Sample(s, c.color.xyz)")[axis], each.values[i], 0.01f);
      }
    }
  }
}

TEST_F(DeviceTextures, GivenLevelsAreChosenBlendedAndLimited) {
  const TextureId id = texture({.width = 16, .height = 16, .levels = 3, .format = TextureFormat::Color});
  device().write(id, 0, std::vector(256, kRedTexel));
  device().write(id, 1, std::vector(64, kGreenTexel));
  device().write(id, 2, std::vector(16, kBlueTexel));
  const auto level = [&](const SamplerState& sampler, float number) {
    return read(id, sampler, Vec4(number), "Texture2D", "t.SampleLevel(s, c.uv, c.color.x)");
  };
  EXPECT_THAT(level({}, 1.5f), Shows(Vec4(0, 0.5f, 0.5f, 1)));
  EXPECT_THAT(level({}, 9), Shows(kBlueInk));
  EXPECT_THAT(level(kNearest, 1.25f), Shows(kGreenInk));
  EXPECT_THAT(level({.mip = MipFilter::None}, 2), Shows(kRedInk));
  EXPECT_THAT(level({.maxLevel = 1}, 2), Shows(kGreenInk));
  EXPECT_THAT(level({.minLevel = 2}, 0), Shows(kBlueInk));
  EXPECT_THAT(read(id, {.mip = MipFilter::Point, .levelBias = 1}, {}, "Texture2D", "t.Sample(s, c.uv)"),
              Shows(kGreenInk));
}

TEST_F(DeviceTextures, ACubeIsLaidOutAsInDirect3d) {
  std::array<Image, 6> faces;
  for (std::size_t i = 0; i < 6; ++i) {
    const auto face = static_cast<std::uint8_t>(i * 51);
    faces[i] = {2, 2, {{0, 0, face}, {255, 0, face}, {0, 255, face}, {255, 255, face}}};
  }
  const TextureId id = texture(Image::cube(faces), false, TextureKind::Cube);
  const Vec3 topRights[] = {{2, 1, -1}, {-2, 1, 1}, {1, 2, -1}, {1, -2, 1}, {1, 1, 2}, {-1, 1, -2}};
  for (int i = 0; i < 6; ++i) {
    EXPECT_THAT(read(id, kNearest, Vec4(topRights[i], 0), "TextureCube", "t.Sample(s, c.color.xyz)"),
                Shows(Vec4(1, 0, static_cast<float>(i) / 5, 1)));
  }
}

TEST_F(DeviceTextures, MipmapsAreMadeForEveryLayer) {
  for (const auto& [kind, type] :
       {std::pair{TextureKind::Cube, "TextureCube"}, std::pair{TextureKind::Array, "Texture2DArray"},
        std::pair{TextureKind::Volume, "Texture3D"}}) {
    const TextureDesc desc{4, 4, 3, TextureFormat::Color, kind, kind == TextureKind::Cube ? 6 : 4};
    std::vector<Pixel> stripes(desc.sizeAt(0).texels(), {0, 255, 0});
    for (std::size_t i = 0; i < stripes.size(); i += 2) stripes[i].r = 255;
    const TextureId id = texture(desc);
    device().write(id, 0, stripes);
    device().makeMipmaps(id);
    EXPECT_THAT(read(id, {}, {0.1f, 0.1f, 3, 2}, type, "t.SampleLevel(s, c.color.xyz, c.color.w)"),
                Shows(Vec4(0.5f, 1, 0, 1)))
        << type;
  }
}

TEST_F(DeviceTextures, ArraysHoldFloatsBeyondOne) {
  for (const TextureFormat format : {TextureFormat::HalfColor, TextureFormat::FloatColor}) {
    const TextureId id = texture({.width = 2, .levels = 2, .format = format, .kind = TextureKind::Array, .layers = 2});
    device().write(id, 0, std::vector<Vec4>{Vec4(0), Vec4(0), Vec4(0), {8, -4, 2, 1}});
    device().write(id, 1, std::vector<Vec4>{Vec4(0), Vec4(4)});
    const auto show = [&](Vec4 place) {
      return read(id, kNearest, place, "Texture2DArray", "t.SampleLevel(s, c.color.xyz, c.color.w) / 16 + 0.5");
    };
    EXPECT_THAT(show({0.75f, 0, 1, 0}), Shows(Vec4(1, 0.25f, 0.625f, 1)));
    EXPECT_THAT(show({0.75f, 0, 1, 1}), Shows(Vec4(0.75f)));
  }
}

TEST_F(DeviceTextures, AnyImageServesAsAnyKind) {
  const auto as = [&](const Image& image, TextureKind kind, const std::string& type, const std::string& place) {
    return read(texture(image, false, kind), kNearest, {0.75f, 0.7f, 0, 0}, type, "t.Sample(s, c.color." + place + ")");
  };
  EXPECT_THAT(as(fourTexels(), TextureKind::Row, "Texture1D", "x"), Shows(kGreenInk));
  EXPECT_THAT(as(fourTexels(), TextureKind::Array, "Texture2DArray", "xyz"), Shows(Vec4(1)));
  EXPECT_THAT(as(fourTexels(), TextureKind::Volume, "Texture3D", "zyx"), Shows(kBlueInk));
  EXPECT_THAT(as({2, 1, {kBlueTexel, kBlueTexel}}, TextureKind::Cube, "TextureCube", "zxy"), Shows(kBlueInk));
  std::array<Image, 6> faces;
  faces.fill(fourTexels());
  EXPECT_THAT(as(Image::cube(faces), TextureKind::Flat, "Texture2D", "xz"), Shows(kGreenInk));
}

TEST_F(DeviceTextures, AnEffectReadsSixteenAtOnce) {
  std::string declarations, sum;
  std::vector<TextureId> ids(kTextureSlots);
  for (std::uint32_t slot = 0; slot < kTextureSlots; ++slot) {
    declarations += fmt::format("sampler2D s{0} : register(s{0});", slot);
    sum += fmt::format("* (abs(tex2D(s{0}, c.uv).r * 255 - {0}) < 0.5 ? 1.0 : 0.0)", slot);
    ids[slot] = texture(Image{1, 1, {{static_cast<std::uint8_t>(slot), 0, 0}}});
  }
  const auto bindAll = [&] {
    for (std::uint32_t slot = 0; slot < kTextureSlots; ++slot) device().bindTexture(slot, ids[slot], {});
  };
  const ProgramId all = program({declarations + "float4 main(Corner c) : SV_Target { return c.color" + sum + "; }"});
  EXPECT_THAT(draw({{.color = kGreenInk, .program = all, .before = bindAll}}), Shows(kGreenInk));
}

}  // namespace
}  // namespace tercet::test
