#include "hud/hud_studio.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class HudFiles : public testing::Test {
 protected:
  std::vector<Pixel> textIn(const std::string& font, std::string_view words = "Hi") {
    const Ref<HudText> text = studio.hud.text(words, {}, {.size = 160, .font = font});
    studio.shoot();
    text->destroy();
    return studio.picture.pixels;
  }

  // The text is in the built-in font, and there is one warning however often the font is used.
  std::string warningFor(const std::string& font) {
    const std::vector<Pixel> builtIn = textIn("");
    testing::internal::CaptureStderr();
    EXPECT_TRUE(textIn(font) == builtIn) << font;
    textIn(font);
    std::string warning = testing::internal::GetCapturedStderr();
    EXPECT_EQ(std::ranges::count(warning, '\n'), 1) << warning;
    return warning;
  }

  ScratchFolder folder;
  HudStudio studio{folder.path()};
};

class HudOwnFont : public HudFiles {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(TERCET_OTHER_FONT)) GTEST_SKIP() << "Font Awesome is not installed";
    bytes = contentsOf(TERCET_OTHER_FONT);
  }

  static constexpr const char* kHeart = "\xef\x80\x84";
  std::string bytes;
};

TEST_F(HudOwnFont, HasTheBuiltInOneForWhatItLacks) {
  folder.write("Mes polices/icônes.ttf", bytes);
  const std::string font = "mes polices\\icônes.TTF";
  textIn(font, kHeart);
  EXPECT_GT(studio.patchOf(kWhite).count, 800);
  EXPECT_TRUE(textIn(font, kHeart) != textIn("", kHeart));
  EXPECT_TRUE(textIn(font) == textIn(""));
}

TEST_F(HudOwnFont, OneThatIsCutShortIsNamedAndReplaced) {
  for (const std::size_t length : {std::size_t{5}, std::size_t{300}, bytes.size() / 2}) {
    const std::string name = "cut" + std::to_string(length) + ".ttf";
    folder.write(name, bytes.substr(0, length));
    EXPECT_THAT(warningFor(name), HasSubstr(name));
  }
}

TEST_F(HudOwnFont, DamageAnywhereLeavesTheOtherTextWhole) {
  studio.hud.text("Safe", {.anchor = Anchor::TopLeft, .order = 1}, {.size = 80, .color = kGreen, .outline = 8});
  const Patch safe = studio.shootPatch(kGreen);
  Random random(3);
  testing::internal::CaptureStderr();
  for (int round = 0; round < 20; ++round) {
    std::string damaged = bytes;
    const std::uint32_t reach = round % 2 == 0 ? 500 : 12000;  // the tables' directory, or the first glyphs too
    for (int i = 0; i < (round % 2 == 0 ? 4 : 600); ++i) damaged[random.below(reach)] ^= 0x55;
    const std::string name = "damaged" + std::to_string(round) + ".ttf";
    folder.write(name, damaged);
    textIn(name, std::string(kHeart) + "\xef\x80\x81\xef\x80\x82");
    EXPECT_EQ(studio.patchOf(kGreen), safe) << round;
  }
  testing::internal::GetCapturedStderr();
}

TEST_F(HudFiles, AFontThatIsMissingOrNoFontIsNamedAndReplaced) {
  folder.write("notes.ttf", "These are notes, and no font at all.");
  folder.write("empty.ttf", "");
  EXPECT_THAT(warningFor("gone.ttf"), HasSubstr("gone.ttf"));
  EXPECT_THAT(warningFor("notes.ttf"), HasSubstr("notes.ttf: it is not a TrueType or OpenType font"));
  EXPECT_THAT(warningFor("empty.ttf"), HasSubstr("empty.ttf"));
}

TEST_F(HudFiles, AnImageComesFromAFileOrIsAPlaceholder) {
  ASSERT_TRUE((Image{2, 1, {{0, 255, 0}, {0, 255, 0}}}.savePng(folder / "icon.png")));
  const Ref<HudImage> image = studio.hud.image("icon.png", {.size = {0, 160}});
  EXPECT_EQ(studio.shootPatch(kGreen), solid(120, 70, 80, 40));
  testing::internal::CaptureStderr();
  image->setFile("gone.png");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("gone.png"));
  EXPECT_GT(studio.shootPatch({1, 0, 1}).count, 500);
}

}  // namespace
}  // namespace tercet::test
