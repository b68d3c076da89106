#include "hud/hud_studio.h"

namespace tercet::test {
namespace {

// An em of 40 pixels, of which Roboto's capitals are 28.4.
class HudTexts : public HudTest {
 protected:
  Patch show(std::string_view words) {
    text->setText(words);
    return shootPatch(kWhite);
  }
  std::vector<Pixel> pixelsOf(std::string_view words) {
    show(words);
    return picture.pixels;
  }
  void restyle(const std::function<void(TextStyle&)>& edit) {
    TextStyle style = text->style();
    edit(style);
    text->setStyle(style);
  }

  Ref<HudText> text = hud.text("", {}, {.size = 160, .shadowColor = kClear});
};

TEST_F(HudTexts, CapitalsAreCentredAndOfTheSizeAsked) {
  const Patch letter = show("H");
  EXPECT_NEAR(letter.height(), 28.4, 1);
  EXPECT_NEAR(letter.left + letter.right, 320, 2);
  EXPECT_NEAR(letter.top + letter.bottom, 180, 2);
  EXPECT_EQ(stats.draws, 1);
  EXPECT_EQ(show("").count, 0);
  EXPECT_EQ(stats.draws, 0);
}

TEST_F(HudTexts, PairsAreKerned) { EXPECT_LT(show("AVAVAV").width(), show("AAAVVV").width() - 4); }

TEST_F(HudTexts, LinesFollowAtTheirSpacingWithAnyLineEnd) {
  const int one = show("H").height();
  EXPECT_EQ(show("H\nH").height(), one + 50);
  EXPECT_EQ(show("H\n\nH").height(), one + 100);
  EXPECT_TRUE(pixelsOf("H\r\nH") == pixelsOf("H\nH"));
  EXPECT_TRUE(pixelsOf("\xef\xbb\xbfH") == pixelsOf("H"));
  restyle([](TextStyle& style) { style.lineSpacing = 2; });
  EXPECT_EQ(show("H\nH").height(), one + 80);
}

TEST_F(HudTexts, WrapAtSpacesAndInsideOnlyWordsThatAreTooLong) {
  text->setAnchor(Anchor::TopLeft);
  const std::vector<Pixel> atSpace = pixelsOf("HH HH\nHHH"), inWord = pixelsOf("HHHH\nHH");
  text->setSize({520, 0});
  EXPECT_TRUE(pixelsOf("HH HH   HHH") == atSpace);
  EXPECT_TRUE(pixelsOf("HHHHHH") == inWord);
  text->setSize({1, 0});
  EXPECT_EQ(show("HHH").count, 3 * show("H").count);
}

TEST_F(HudTexts, LinesAreAlignedInTheirBlock) {
  const auto shortLine = [&](TextAlign align) {
    restyle([&](TextStyle& style) { style.align = align; });
    const Patch block = show("HHHH\nH");
    std::fill_n(picture.pixels.begin(), 320 * 90, Pixel{});
    const Patch line = patchOf(kWhite);
    return std::pair(line.left - block.left, block.right - line.right);
  };
  EXPECT_EQ(shortLine(TextAlign::Left).first, 0);
  EXPECT_NEAR(shortLine(TextAlign::Right).second, 0, 1);
  const auto [left, right] = shortLine(TextAlign::Automatic);
  EXPECT_GT(left, 30);
  EXPECT_NEAR(left, right, 2);
}

TEST_F(HudTexts, DrawCharactersBeyondAscii) {
  const Patch plain = show("E");
  EXPECT_LT(show("É").top, plain.top - 4);
  EXPECT_TRUE(pixelsOf("E\xcc\x81") == pixelsOf("É"));  // with a combining accent
  EXPECT_TRUE(pixelsOf("Ж") != pixelsOf("Ω"));
}

TEST_F(HudTexts, AMissingGlyphIsAHollowBox) {
  const Patch box = show("漢");
  EXPECT_EQ(box.height(), 28);
  EXPECT_EQ(box.count, box.width() * 28 - (box.width() - 6) * 22);
  EXPECT_EQ(show("\x01"), box);
}

TEST_F(HudTexts, BytesThatAreNotUtf8ShowAsReplacementsAndSpoilNothingElse) {
  const std::vector<Pixel> replaced = pixelsOf("H\xef\xbf\xbdH");
  const auto ink = patchOf(kWhite).count;
  EXPECT_GT(ink, 2 * show("H").count);
  EXPECT_TRUE(pixelsOf("H\xffH") == replaced);
  EXPECT_TRUE(pixelsOf("H\xe2H") == replaced);
  Random random(5);
  for (int round = 0; round < 10; ++round) {
    std::string noise(40, 0);
    for (char& byte : noise) byte = static_cast<char>(random.below(256));
    EXPECT_GT(show(noise).count, 0);
  }
}

TEST_F(HudTexts, NothingInThemIsMarkup) {
  restyle([](TextStyle& style) { style.size = 64; });
  int width = show("H").width();
  for (const char* each : {"H%", "H%s", "H%s{}", "H%s{}<b>", "H%s{}<b>\\n", "H%s{}<b>\\n##&amp;"}) {
    const Patch longer = show(each);
    EXPECT_GT(longer.width(), std::exchange(width, longer.width()) + 5) << each;
    EXPECT_LT(longer.height(), 20) << each;
  }
}

TEST_F(HudTexts, AnOutlineSurroundsTheLettersAndAShadowFallsBehind) {
  const Patch bare = show("H");
  restyle([](TextStyle& style) { style.shadowColor = kBlue; });
  EXPECT_NEAR(show("H").count, bare.count, 30);
  EXPECT_EQ(patchOf(kBlue).right, bare.right + 2);
  EXPECT_EQ(patchOf(kBlue).bottom, bare.bottom + 2);

  restyle([](TextStyle& style) { style = {.size = 160, .outline = 12, .outlineColor = kRed, .shadowColor = kClear}; });
  EXPECT_EQ(show("H"), bare);
  EXPECT_EQ(patchOf(kRed).left, bare.left - 3);
  EXPECT_EQ(patchOf(kRed).height(), bare.height() + 6);
}

TEST_F(HudTexts, BoldHasMoreInk) {
  const int regular = show("HH").count;
  restyle([](TextStyle& style) { style.bold = true; });
  EXPECT_GT(show("HH").count, regular * 11 / 10);
}

TEST_F(HudTexts, NumbersThatMakeNoSenseDrawNothingAndHarmNothing) {
  const Patch sound = show("H");
  for (const float bad : {NAN, INFINITY, -INFINITY, 1e30f, -1.0f}) {
    hud.text("Hi", {.size = Vec2(bad)}, {.size = bad, .color = kClear, .outline = bad, .outlineColor = kClear});
    hud.text("Hi", {.offset = Vec2(bad)}, {.color = kClear, .lineSpacing = bad});
    hud.bar(bad, {.offset = Vec2(bad), .order = -1}, {.color = kBlack, .radius = bad, .padding = bad});
  }
  text->setOrder(1);
  EXPECT_EQ(show("H").height(), sound.height());
}

// A magnified bitmap would have an edge that grows softer with the picture.
TEST(HudSharpness, LettersGrowWithThePictureAndKeepAnEdgeOfOnePixel) {
  for (const int height : {90, 720}) {
    HudStudio studio({}, height, height);
    studio.hud.text("I", {}, {.size = 400, .shadowColor = kClear});
    EXPECT_NEAR(studio.shootPatch(kWhite).height(), 0.711 * 400 * height / 720, 1.1);
    int soft = 0;
    for (int x = 0; x < height; ++x) soft += studio.picture.at(x, height / 2).r % 255 != 0 ? 1 : 0;
    EXPECT_LE(soft, 2);
  }
}

}  // namespace
}  // namespace tercet::test
