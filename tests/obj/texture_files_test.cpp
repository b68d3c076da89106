#include "import/texture_files.h"

#include "obj/obj_fixture.h"

namespace tercet::test {
namespace {

class LinkedFiles : public ObjFixture {
 protected:
  std::string contentsFound(std::string_view written) {
    const Result<std::filesystem::path> found = detail::findLinkedFile(folder / "scenes", written, "Tank");
    return found ? contentsOf(found.value()) : found.error().cause;
  }

  ImagePtr load(std::initializer_list<std::string> names) { return textures.load({names.begin(), names.size()}); }

  detail::Warnings warnings;
  detail::TextureFiles textures{folder.path(), warnings};
};

TEST_F(LinkedFiles, AForeignPathLeadsBesideTheModel) {
  folder.write("scenes/Oak Bark.png", "beside");
  for (const char* written : {"oak bark.PNG", R"(C:\Users\Zoë\art\Oak Bark.png)", "/home/kim/art/oak bark.png",
                              R"(..\..\art\Oak Bark.png)", "file:///D:/art/Oak Bark.png", "./art//Oak Bark.png"}) {
    EXPECT_EQ(contentsFound(written), "beside") << written;
  }
}

TEST_F(LinkedFiles, TheLikeliestPlaceWins) {
  const std::string_view places[] = {"sourceimages/oak.png",    "scenes/SourceImages/oak.png",
                                     "scenes/Textures/oak.png", "scenes/Textures/wood/oak.png",
                                     "scenes/tank.fbm/oak.png", "scenes/oak.png",
                                     "scenes/wood/oak.png",     "scenes/art/wood/oak.png"};
  folder.write("scenes/other.fbm/oak.png", "another model's");
  EXPECT_EQ(contentsFound(R"(D:\art\wood\oak.png)"), "no such file");
  for (const std::string_view place : places) {
    folder.write(place, place);
    EXPECT_EQ(contentsFound(R"(D:\art\wood\oak.png)"), place);
  }
}

TEST_F(LinkedFiles, AFolderIsNoMatchAndTwoCasesAreAmbiguous) {
  folder.write("scenes/oak.png/inside", "");
  folder.write("scenes/textures/oak.png", "texture");
  EXPECT_EQ(contentsFound("oak.png"), "texture");
  EXPECT_EQ(contentsFound(""), "no such file");
  folder.write("scenes/Elm.png", "one");
  if (std::filesystem::exists(folder / "scenes/ELM.png")) GTEST_SKIP() << "this file system ignores case";
  folder.write("scenes/ELM.png", "another");
  EXPECT_THAT(contentsFound("C:/art/elm.png"), HasSubstr("could mean"));
}

TEST_F(LinkedFiles, EachTextureIsReadOnceAndABadOneIsAPlaceholder) {
  writePng("dot.png", {1, 1, {{1, 2, 3}}});
  folder.write("bad.png", "not an image");
  const ImagePtr dot = load({"absent.png", "DOT.png"});
  EXPECT_EQ(dot->at(0, 0), (Pixel{1, 2, 3}));
  EXPECT_EQ(load({"./dot.png"}), dot);
  EXPECT_TRUE(textures.isPlaceholder(load({"bad.png"})));
  EXPECT_TRUE(textures.isPlaceholder(load({"absent.png"})));
  EXPECT_THAT(warnings.take(),
              ElementsAre(HasSubstr("\"bad.png\" is not a PNG"), HasSubstr("\"absent.png\" cannot be found")));
  EXPECT_EQ(textures.filesRead().size(), 2U);
}

TEST_F(LinkedFiles, PixelsAreCountedBeforeTheyAreDecoded) {
  // The header of a TGA of 16,384 x 16,384. Two such are the limit.
  const unsigned char header[18] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 24, 0};
  textures.decode(std::as_bytes(std::span(header)), "first");
  textures.decode(std::as_bytes(std::span(header)), "second");
  EXPECT_THROW(textures.decode(std::as_bytes(std::span(header)), "third"), detail::Refusal);
}

}  // namespace
}  // namespace tercet::test
