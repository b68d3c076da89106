#include <gmock/gmock.h>
#include <tercet/core/image.h>

#include <bit>

#include "core/texture_levels.h"

namespace tercet::test {
namespace {

using detail::TextureKind;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::uint32_t fourLetters(const char* text) {
  return std::uint32_t(text[0]) | std::uint32_t(text[1]) << 8 | std::uint32_t(text[2]) << 16 |
         std::uint32_t(text[3]) << 24;
}

// Unless changed, one texel of A8R8G8B8.
struct DdsFile {
  std::uint32_t width = 1, height = 1, depth = 0, levels = 0, flags = 0x41, code = 0, bits = 32;
  std::array<std::uint32_t, 4> masks{0xff0000, 0xff00, 0xff, 0xff000000};
  std::uint32_t shape = 0;
  std::vector<std::uint32_t> body{0};  // the extended header, if any, and the texels

  std::vector<std::byte> bytes() const {
    std::vector<std::uint32_t> words{fourLetters("DDS "), 124, 0x1007, height, width, 0, depth, levels};
    words.resize(19);
    words.insert(words.end(), {32, code != 0 ? 4 : flags, code, bits, masks[0], masks[1], masks[2], masks[3], 0x1000,
                               shape, 0, 0, 0});
    words.insert(words.end(), body.begin(), body.end());
    const std::span<const std::byte> all = std::as_bytes(std::span(words));
    return {all.begin(), all.end()};
  }
  Image image() const { return Image::decode(bytes(), "a.dds").value(); }
  Vec4 firstFloats() const { return image().levels->floats.at(0).at(0); }
  std::string fault() const {
    const Result<Image> read = Image::decode(bytes(), "a.dds");
    return read ? "accepted" : read.error().message();
  }
};

std::vector<int> bluesOf(const std::vector<Pixel>& pixels) {
  std::vector<int> blues(pixels.size());
  std::ranges::transform(pixels, blues.begin(), &Pixel::b);
  return blues;
}

TEST(Dds, ReadsChannelsByTheirMasks) {
  EXPECT_EQ((DdsFile{.body = {0x04010203}}.image().at(0, 0)), (Pixel{1, 2, 3, 4}));
  EXPECT_EQ((DdsFile{.flags = 0x40, .body = {0x04010203}}.image().at(0, 0)), (Pixel{1, 2, 3}));
  EXPECT_THAT((DdsFile{.height = 2, .flags = 0x40, .bits = 24, .body = {0x06010203, 0x0405}}.image().pixels),
              ElementsAre(Pixel{1, 2, 3}, Pixel{4, 5, 6}));
  EXPECT_EQ((DdsFile{.flags = 0x40, .bits = 16, .masks = {0xf800, 0x7e0, 0x1f}, .body = {0xfc00}}.image().at(0, 0)),
            (Pixel{255, 130, 0}));
  EXPECT_EQ((DdsFile{.flags = 0x20001, .bits = 16, .masks = {0xff, 0, 0, 0xff00}, .body = {0x0907}}.image().at(0, 0)),
            (Pixel{7, 7, 7, 9}));
  EXPECT_EQ((DdsFile{.flags = 2, .bits = 8, .masks = {0, 0, 0, 0xff}, .body = {9}}.image().at(0, 0)),
            (Pixel{0, 0, 0, 9}));
}

TEST(Dds, KeepsFloatsSignsAndWideChannels) {
  EXPECT_EQ((DdsFile{.code = 113, .body = {0xc0004400, 0x3c003800}}.firstFloats()), Vec4(4, -2, 0.5f, 1));
  EXPECT_EQ((DdsFile{.code = 113, .body = {0xc0004400, 0x3c003800}}.image().at(0, 0)), (Pixel{255, 0, 128}));
  EXPECT_EQ((DdsFile{.code = 114, .body = {std::bit_cast<std::uint32_t>(7.5f)}}.firstFloats()), Vec4(7.5f, 1, 1, 1));
  EXPECT_EQ((DdsFile{.flags = 0x80000, .bits = 16, .masks = {0xff, 0xff00}, .body = {0x807f}}.firstFloats()),
            Vec4(1, -1, 1, 1));
  EXPECT_FLOAT_EQ((DdsFile{.code = 36, .body = {1, 0}}.firstFloats().r), 1 / 65535.0f);
  EXPECT_EQ((DdsFile{.code = fourLetters("DX10"), .body = {54, 3, 0, 1, 0, 0x4400}}.firstFloats()), Vec4(4, 0, 0, 1));
}

TEST(Dds, UnpacksBlocksUpToTheEdge) {
  constexpr std::uint32_t kRedThenBlue = 0x001ff800, kBlueThenRed = 0xf800001f;
  const Image dxt1 =
      DdsFile{.width = 5, .height = 2, .code = fourLetters("DXT1"), .body = {kRedThenBlue, 0x0204, kBlueThenRed, 3}}
          .image();
  EXPECT_EQ(dxt1.at(0, 0), (Pixel{255, 0, 0}));
  EXPECT_EQ(dxt1.at(1, 0), (Pixel{0, 0, 255}));
  EXPECT_EQ(dxt1.at(0, 1), (Pixel{170, 0, 85}));
  EXPECT_EQ(dxt1.at(4, 0), (Pixel{0, 0, 0, 0}));
  EXPECT_EQ(dxt1.at(4, 1), (Pixel{0, 0, 255}));
  EXPECT_EQ((DdsFile{.code = fourLetters("DXT3"), .body = {5, 0, kRedThenBlue, 0}}.image().at(0, 0)),
            (Pixel{255, 0, 0, 85}));
  EXPECT_EQ((DdsFile{.code = fourLetters("DXT5"), .body = {0x10a64, 0, kRedThenBlue, 0}}.image().at(0, 0)),
            (Pixel{255, 0, 0, 10}));
  EXPECT_EQ((DdsFile{.code = fourLetters("ATI2"), .body = {100, 0, 200, 0}}.image().at(0, 0)), (Pixel{100, 200, 0}));
}

TEST(Dds, SortsFacesLayersAndSlicesByLevel) {
  DdsFile file{.width = 2, .height = 2, .levels = 2, .shape = 0xfe00, .body = {}};
  for (std::uint32_t i = 0; i < 30; ++i) file.body.push_back(i);
  const Image cube = file.image();
  EXPECT_EQ(cube.levels->kind, TextureKind::Cube);
  EXPECT_THAT(bluesOf(cube.pixels), ElementsAre(0, 1, 2, 3));
  EXPECT_EQ(cube.levels->bytes.at(0).at(4).b, 5);
  EXPECT_THAT(bluesOf(cube.levels->bytes.at(1)), ElementsAre(4, 9, 14, 19, 24, 29));

  file.shape = 0x200000;
  file.depth = 4;
  EXPECT_EQ(file.image().levels->kind, TextureKind::Volume);
  EXPECT_THAT(bluesOf(file.image().levels->bytes.at(1)), ElementsAre(16, 17));

  file.code = fourLetters("DX10");
  file.body.insert(file.body.begin(), {87, 3, 0, 3, 0});
  EXPECT_EQ(file.image().levels->kind, TextureKind::Array);
  EXPECT_THAT(bluesOf(file.image().levels->bytes.at(1)), ElementsAre(4, 9, 14));
}

TEST(Dds, NamesWhatIsWrong) {
  EXPECT_EQ(DdsFile{.width = 2}.fault(), "a.dds: is a truncated DDS file: it has 4 bytes of texels, of 8");
  EXPECT_THAT(DdsFile{.width = 0}.fault(), HasSubstr("a side is from 1 to 16384"));
  EXPECT_THAT((DdsFile{.width = 16384, .height = 16384}.fault()), HasSubstr("limit of 512 MB"));
  EXPECT_THAT(DdsFile{.levels = 2}.fault(), HasSubstr("claims 2 mipmaps"));
  EXPECT_THAT(DdsFile{.shape = 0x600}.fault(), HasSubstr("lacks some of its six faces"));
  EXPECT_THAT(DdsFile{.code = fourLetters("UYVY")}.fault(), HasSubstr("the format \"UYVY\""));
  EXPECT_THAT((DdsFile{.code = fourLetters("DX10"), .body = {98, 3, 0, 1, 0}}.fault()), HasSubstr("BC7"));
}

TEST(Dds, RefusesEveryTruncationAndSurvivesEveryChangedByte) {
  for (const DdsFile& file : {DdsFile{.width = 2, .height = 2, .levels = 2, .body = {1, 2, 3, 4, 5}},
                              DdsFile{.width = 3, .code = fourLetters("DX10"), .body = {77, 3, 0, 1, 0, 1, 2, 3, 4}}}) {
    const std::vector<std::byte> whole = file.bytes();
    for (std::size_t at = 0; at < whole.size(); ++at) {
      EXPECT_FALSE(Image::decode(std::span(whole).first(at), "a.dds"));
      for (const int value : {0, 2, 0x20, 0x80, 0xff}) {
        std::vector<std::byte> changed = whole;
        changed[at] = static_cast<std::byte>(value);
        const Result<Image> read = Image::decode(changed, "a.dds");
        EXPECT_TRUE(!read || read.value().valid());
      }
    }
  }
}

}  // namespace
}  // namespace tercet::test
