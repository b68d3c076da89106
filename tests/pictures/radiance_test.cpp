#include <gmock/gmock.h>
#include <tercet/core/image.h>

namespace tercet::test {
namespace {

using namespace std::string_literals;

Result<Image> decodedHdr(const std::string& bytes) { return Image::decode(std::as_bytes(std::span(bytes)), "sky.hdr"); }

std::string hdrFault(const std::string& bytes) {
  const Result<Image> image = decodedHdr(bytes);
  return image ? "accepted" : image.error().message();
}

const std::string kHdrHead = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n";

// Seven pixels of (4, 2, 0) and one of (0.5, 0.25, 0): channel by channel in runs, and as whole pixels with a repeat.
const std::string kRunRow = "\2\2\0\x08\x88\x80\x88\x40\x88\0\x87\x83\x01\x80"s;
const std::string kWholeRow = "\x80\x40\0\x83\1\1\1\6\x80\x40\0\x80"s;

TEST(Radiance, KeepsLightAboveOneInEveryEncodingAndShowsItAsSrgb) {
  for (const std::string& head : {kHdrHead + "-Y 2 +X 8\n", "#?RGBE\r\nEXPOSURE=1\r\n\r\n-Y 2 +X 8\r\n"s}) {
    const Image image = decodedHdr(std::string(head).append(kRunRow).append(kWholeRow)).value();
    ASSERT_TRUE(image.valid());
    ASSERT_EQ(image.radiance.size(), 16);
    for (std::size_t i = 0; i < 16; ++i) EXPECT_EQ(image.radiance[i], i % 8 < 7 ? Vec3(4, 2, 0) : Vec3(0.5f, 0.25f, 0));
    EXPECT_EQ(image.at(0, 0), (Pixel{255, 255, 0}));
    EXPECT_NEAR(image.at(7, 1).g, 137, 1);
  }
}

TEST(Radiance, TurnsRowsStoredFromTheBottomOrTheRight) {
  const std::string pixels = "\x80\0\0\x81\x80\0\0\x82\x80\0\0\x83\x80\0\0\x84"s;
  EXPECT_EQ(decodedHdr(kHdrHead + "-Y 2 +X 2\n" + pixels).value().radiance[0].r, 1);
  EXPECT_EQ(decodedHdr(kHdrHead + "-Y 2 -X 2\n" + pixels).value().radiance[0].r, 2);
  EXPECT_EQ(decodedHdr(kHdrHead + "+Y 2 +X 2\n" + pixels).value().radiance[0].r, 4);
}

TEST(Radiance, NamesWhatIsWrong) {
  EXPECT_THAT(hdrFault("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n"),
              testing::StartsWith("sky.hdr:2: is an HDR image whose"));
  EXPECT_THAT(hdrFault(kHdrHead + "+X 2 -Y 2\n"), testing::StartsWith("sky.hdr:5: needs a size"));
  EXPECT_THAT(hdrFault(kHdrHead + "-Y 8192 +X 16384\n"), testing::HasSubstr("the limit is"));
  EXPECT_EQ(hdrFault(kHdrHead + "-Y 4096 +X 8192\n"), "sky.hdr: is a damaged or truncated image");
}

TEST(Radiance, RefusesEveryTruncationAndSurvivesDamage) {
  const std::string whole = kHdrHead + "-Y 2 +X 8\n" + kRunRow + kWholeRow;
  for (std::size_t length = 0; length < whole.size(); ++length) EXPECT_FALSE(decodedHdr(whole.substr(0, length)));
  for (std::size_t at = kHdrHead.size(); at < whole.size(); ++at) {
    for (const char byte : "\1\2\x7f\x80\x81\xff") {
      std::string damaged = whole;
      damaged[at] = byte;
      const Result<Image> image = decodedHdr(damaged);
      EXPECT_TRUE(!image || image.value().valid());
    }
  }
}

}  // namespace
}  // namespace tercet::test
