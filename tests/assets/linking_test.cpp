#include "assets/asset_files.h"
#include "programs/process.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class Linking : public testing::Test {
 protected:
  Outcome play(const std::string& game) {
    return run(folder, {game, "--backend", "null", "--ticks", "2", "--assets", "."});
  }
  std::string symbolsOf(const std::string& game) {
    return run(folder, {TERCET_NM, "-C", TERCET_PROGRAMS "/" + game}).out;
  }

  SavedFiles folder;
};

TEST_F(Linking, AGameWithNoImportersTakesTheTmeshOfTheSameNameOrSaysHowToMakeIt) {
  folder.write("boat.obj", objSquare("hull", 1));
  const Outcome unconverted = play("game_with_Runtime");
  EXPECT_EQ(unconverted.out, "12");
  EXPECT_THAT(unconverted.err, HasSubstr(R"(tercet convert "boat.obj" "boat.tmesh")"));

  detail::ModelData model;
  model.meshes = {{MeshData{.positions = {Vec3(0), kRight, kUp}}}};
  model.nodes = {{.name = "hull", .mesh = 0}};
  folder.save("Boat.tmesh", model);
  EXPECT_EQ(play("game_with_Tercet").out, "2");

  std::filesystem::remove(folder / "boat.obj");
  const Outcome converted = play("game_with_Runtime");
  EXPECT_EQ(converted.status, 0);
  EXPECT_EQ(converted.out + converted.err, "1");
}

TEST_F(Linking, AGameWithNoImportersHoldsNoneOfTheirCode) {
  const std::string whole = symbolsOf("game_with_Tercet"), runtime = symbolsOf("game_with_Runtime");
  for (const char* symbol : {"importModel", "importGltf", "importFbx", "importObj", "tinygltf::", "tinyobj::"}) {
    EXPECT_NE(whole.find(symbol), std::string::npos) << symbol;
    EXPECT_EQ(runtime.find(symbol), std::string::npos) << symbol;
  }
  EXPECT_NE(runtime.find("readTmesh"), std::string::npos);
}

}  // namespace
}  // namespace tercet::test
