#include "core/files.h"

#include <gmock/gmock.h>
#include <tercet/core/image.h>

#include "core/text.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using detail::findFile;
using testing::ElementsAre;
using testing::HasSubstr;

std::span<const std::byte> bytesOf(const std::string& text) { return std::as_bytes(std::span(text)); }
Result<std::string> decoded(const std::string& raw) { return detail::decodeText(bytesOf(raw), "a.txt"); }

class Files : public testing::Test {
 protected:
  std::ptrdiff_t entryCount() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

  ScratchFolder folder;
};

TEST_F(Files, AreFoundInAnyCaseAndWithBackslashes) {
  const fs::path file = folder.write("Models/Café/Tank.GLB", "");
  EXPECT_EQ(findFile(folder.path(), "models/café/tank.glb").value(), file);
  EXPECT_EQ(findFile(folder.path(), "MODELS\\Café\\Tank.GLB").value(), file);
  EXPECT_EQ(findFile("elsewhere", detail::toUtf8(folder / "models/café/tank.glb")).value(), file);
}

TEST_F(Files, AnExactNameWinsAndOtherwiseTwoMatchesAreAnError) {
  folder.write("Tank.glb", "");
  folder.write("tank.glb", "");
  if (entryCount() == 1) GTEST_SKIP() << "this file system ignores case";
  EXPECT_EQ(findFile(folder.path(), "tank.glb").value(), folder / "tank.glb");
  EXPECT_THAT(findFile(folder.path(), "TANK.glb").error().cause,
              testing::AllOf(HasSubstr("Tank.glb"), HasSubstr("tank.glb"), HasSubstr("exact case")));
}

TEST_F(Files, AFailureGivesTheFileAndTheCause) {
  EXPECT_EQ(findFile(folder.path(), "a/b").error().message(), detail::toUtf8(folder / "a/b") + ": no such file");
  EXPECT_THAT(findFile(folder.path(), "a\0b"s).error().cause, HasSubstr("zero byte"));
  EXPECT_EQ(detail::readFile(folder / "absent").error().cause, "no such file");
  EXPECT_EQ(detail::readFile(folder.path()).error().cause, "is a folder, not a file");
}

TEST_F(Files, AreReadWhole) {
  EXPECT_THAT(detail::readFile(folder.write("a", "\0\r"s)).value(), ElementsAre(std::byte{0}, std::byte{13}));
  EXPECT_TRUE(detail::readFile(folder.write("empty", "")).value().empty());
}

TEST_F(Files, AreReplacedByARenameThatLeavesNothingBehind) {
  const fs::path file = folder.write("save", "old contents");
  fs::create_hard_link(file, folder / "before");
  EXPECT_TRUE(detail::replaceFile(file, bytesOf("new")));
  EXPECT_EQ(contentsOf(file), "new");
  EXPECT_EQ(contentsOf(folder / "before"), "old contents");
  EXPECT_EQ(entryCount(), 2);
}

TEST_F(Files, CanBeReplacedByNoBytes) {
  const fs::path file = folder.write("save", "old contents");
  EXPECT_TRUE(detail::replaceFile(file, {}));
  EXPECT_EQ(contentsOf(file), "");
}

TEST_F(Files, AFailedWriteChangesNothing) {
  folder.write("taken/kept", "kept");
  EXPECT_THAT(detail::replaceFile(folder / "taken", bytesOf("new")).error().cause, HasSubstr("cannot be written"));
  EXPECT_THAT(detail::replaceFile(folder / "absent/a", bytesOf("new")).error().cause, HasSubstr("No such file"));
  EXPECT_EQ(contentsOf(folder / "taken/kept"), "kept");
  EXPECT_EQ(entryCount(), 1);
}

TEST_F(Files, WritingThroughALinkKeepsTheLink) {
  fs::create_symlink(folder.write("real/save", "old"), folder / "link");
  EXPECT_TRUE(detail::replaceFile(folder / "link", bytesOf("new")));
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(contentsOf(folder / "real/save"), "new");
}

TEST(Text, EveryEncodingGivesTheSameUtf8) {
  const std::string little = "A\0\xe9\0\xac\x20\x3d\xd8\x00\xde"s, big = "\0A\0\xe9\x20\xac\xd8\x3d\xde\x00"s;
  for (const std::string& raw :
       {"Aé€😀"s, "\xef\xbb\xbf"s + "Aé€😀", little, "\xff\xfe" + little, big, "\xfe\xff" + big}) {
    EXPECT_EQ(decoded(raw).value(), "Aé€😀");
  }
  EXPECT_EQ(decoded("").value(), "");
}

TEST(Text, EveryLineEndBecomesANewline) { EXPECT_EQ(decoded("a\r\nb\rc\n\r").value(), "a\nb\nc\n\n"); }

TEST(Text, HalfACharacterIsAnErrorOnItsLine) {
  for (const std::string& half : {"x"s, "\x3d\xd8"s, "\x00\xde"s}) {
    EXPECT_THAT(decoded("\xff\xfe\n\0"s + half).error().message(), testing::StartsWith("a.txt:2: is UTF-16"));
  }
}

TEST(Errors, SpellOutControlCharacters) { EXPECT_EQ((Error{"a\x1b[2J", "bad"}.message()), "a\\x1b[2J: bad"); }

TEST(Errors, ReadingTheAbsentHalfOfAResultStopsTheProgram) {
  EXPECT_DEATH(Result<int>(Error{"a.glb", "is bad"}).value(), "fatal: a.glb: is bad");
  EXPECT_DEATH(Result<int>(1).error(), "holds a value");
}

using Images = Files;

// One column of two red pixels.
const std::string kBmp =
    "BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\2\0\0\0\1\0\x18\0"s + std::string(24, 0) + "\0\0\xff\0\0\0\xff"s;
const std::string kTga = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0\x18\0\0\0\xff\0\0\xff"s;
const std::string kRunLengthTga = "\0\0\x0a\0\0\0\0\0\0\0\0\0\1\0\2\0\x18\0\x81\0\0\xff"s;

TEST_F(Images, SurviveBeingSavedAsPng) {
  const Image image{3, 2, {{1, 2, 3, 4}, {5, 6, 7, 0}, {}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}}};
  ASSERT_TRUE(image.savePng(folder / "a.png"));
  const Image loaded = Image::load(folder / "a.png").value();
  EXPECT_EQ(loaded.pixels, image.pixels);
  EXPECT_EQ(loaded.at(0, 1), (Pixel{255, 0, 0}));
}

TEST_F(Images, TruncatedAnywhereAreAnError) {
  ASSERT_TRUE((Image{1, 2, {{255, 0, 0}, {255, 0, 0}}}.savePng(folder / "a.png")));
  std::string png = contentsOf(folder / "a.png");
  png.resize(png.rfind("IEND") + 1);
  EXPECT_FALSE(Image::decode(bytesOf(png), "a"));
  for (const std::string& whole : {kBmp, kTga, kRunLengthTga}) {
    EXPECT_THAT(Image::decode(bytesOf(whole), "a").value().pixels, ElementsAre(Pixel{255, 0, 0}, Pixel{255, 0, 0}));
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_FALSE(Image::decode(bytesOf(whole).first(size), "a")) << size << " of " << whole.size();
    }
  }
}

TEST_F(Images, OverTheLimitAreRefusedWhicheverWayTheirRowsRun) {
  for (const std::string& height : {"\x20\x4e\0\0"s, "\xe0\xb1\xff\xff"s}) {
    EXPECT_EQ(Image::decode(bytesOf(std::string(kBmp).replace(22, 4, height)), "a").error().cause,
              "is 1 x 20000 pixels; the limit is 16384");
  }
}

TEST_F(Images, WithTooFewPixelsAreNeitherSavedNorRead) {
  const Image image{2, 2, {{}}};
  EXPECT_FALSE(image.savePng(folder.write("a.png", "old")));
  EXPECT_EQ(contentsOf(folder / "a.png"), "old");
  EXPECT_DEATH(image.at(1, 1), "has only 1 pixels");
  EXPECT_DEATH(image.at(2, 0), "outside an image of 2 x 2");
}

}  // namespace
}  // namespace tercet::test
