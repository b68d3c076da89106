#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "programs/process.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// A red square of 2 x 2 metres, placed twice.
constexpr const char* kModel = R"({
  "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"mesh": 0, "translation": [0, 0, 0.1]}, {"mesh": 0, "translation": [2, 0, 0]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4,
                 "min": [-1, -1, 0], "max": [1, 1, 0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "corners.bin", "byteLength": 48}]})";

struct Command : testing::Test {
  Command() { writeModel("", "model.gltf"); }

  void writeModel(const std::string& place, const std::string& name) const {
    constexpr float kCorners[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
    folder.write(place + name, kModel);
    folder.write(place + "corners.bin", {reinterpret_cast<const char*>(kCorners), sizeof kCorners});
  }

  Outcome tercet(Words words) const {
    words.insert(words.begin(), "tercet");
    return run(folder, words);
  }

  // What it says, if it ends with this status and prints no result.
  static std::string complaint(int status, const Outcome& outcome) {
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, StartsWith("error: "));
    return outcome.err;
  }

  Image picture(const std::string& name = "out.png") const { return Image::load(folder / name).value(); }
  static bool isRed(Pixel pixel) { return pixel.r > 100 && pixel.g < 30; }

  ScratchFolder folder;
};

TEST_F(Command, InfoCountsEveryPlacedMeshAndGivesWorldBounds) {
  const Outcome plain = tercet({"info", "model.gltf"});
  EXPECT_EQ(plain.status, 0);
  EXPECT_EQ(plain.err, "");
  EXPECT_THAT(plain.out, HasSubstr("vertices    8\ntriangles   4\nbounds      (-1, -1, 0) to (3, 1, 0.1) metres\n"));
  EXPECT_EQ(nlohmann::json::parse(tercet({"info", "model.gltf", "--json"}).out), nlohmann::json::parse(R"({
    "name": "model", "nodes": 2, "meshes": 1, "materials": 1, "vertices": 8, "triangles": 4,
    "bounds": {"min": [-1, -1, 0], "max": [3, 1, 0.1]}, "detailLevels": [], "skins": [], "morphTargets": [],
    "animations": [], "lights": [], "cameras": 0})"));
}

constexpr const char* kFullModel = TERCET_SOURCES "/tests/tmesh/version_1.tmesh";

TEST_F(Command, InfoReportsAllThatAModelHolds) {
  EXPECT_THAT(tercet({"info", kFullModel}).out,
              testing::EndsWith("levels      1\n  1 triangles\nskins       1\n  2 joints\n"
                                "morphs      2\n  \"smile\"\n  \"rest\"\n"
                                "animations  2\n  \"wave\", 1.5 s from 0.5 s\n  \"still\", 0 s from 0 s\n"
                                "lights      2\n  \"hip\", ambient, intensity 1\n  \"knee\", spot, intensity 3\n"
                                "cameras     2\n"));
}

TEST_F(Command, ConvertGivesTheSameTmeshEachTimeAndAnObjInWorldSpace) {
  for (const char* name : {"a.tmesh", "new folder/b.TMESH"})
    ASSERT_EQ(tercet({"convert", "model.gltf", name}).status, 0);
  EXPECT_EQ(contentsOf(folder / "a.tmesh"), contentsOf(folder / "new folder/b.TMESH"));
  ASSERT_EQ(tercet({"convert", "a.tmesh", "again.tmesh"}).status, 0);
  ASSERT_EQ(tercet({"convert", "again.tmesh", "my copy.obj"}).status, 0);
  const std::string obj = contentsOf(folder / "my copy.obj");
  for (const char* line : {"mtllib my_copy.mtl\n", "\nv -1 -1 0.1\n", "\nv 3 1 0\n"}) EXPECT_THAT(obj, HasSubstr(line));
  EXPECT_THAT(contentsOf(folder / "my_copy.mtl"), HasSubstr("Kd 1 0 0\n"));
  for (const char* name : {"again.tmesh", "my copy.obj"}) {
    const nlohmann::json facts = nlohmann::json::parse(tercet({"info", "--json", name}).out);
    EXPECT_EQ(facts["triangles"], 4);
    EXPECT_EQ(facts["bounds"]["max"], nlohmann::json::parse("[3, 1, 0.1]"));
    EXPECT_EQ(tercet({"check", name}).status, 0);
  }
}

TEST_F(Command, ConvertPosesAnObjByTheFirstClipUnlessOneIsNamed) {
  const auto posed = [&](Words flags) {
    flags.insert(flags.begin(), {"convert", kFullModel, "pose.obj"});
    EXPECT_EQ(tercet(flags).status, 0);
    return contentsOf(folder / "pose.obj");
  };
  const std::string saved = posed({}), waving = posed({"--time", "1"});
  EXPECT_NE(waving, saved);
  EXPECT_EQ(posed({"--time", "1", "--animation", "wave"}), waving);
  EXPECT_EQ(posed({"--time", "1", "--animation", "still"}), saved);
  EXPECT_EQ(posed({"--animation", "wave"}), saved);
  EXPECT_THAT(saved, testing::AllOf(HasSubstr("\nl 5 6\n"), HasSubstr("\np 7\n")));
  EXPECT_EQ(picture("pose_texture0.png").width, 16);
  EXPECT_THAT(complaint(1, tercet({"convert", kFullModel, "x.obj", "--animation", "run"})),
              HasSubstr(R"(has no animation "run"; it has "wave", "still")"));
}

TEST_F(Command, ConvertLosesNothingWhenItIsMisused) {
  folder.write("kept.tmesh", "precious");
  folder.write("bad.glb", "nonsense");
  complaint(1, tercet({"convert", "bad.glb", "kept.tmesh"}));
  complaint(1, tercet({"convert", "absent.glb", "kept.tmesh"}));
  complaint(2, tercet({"convert", "kept.tmesh", "./kept.tmesh"}));
  complaint(2, tercet({"convert", "model.gltf", "kept.tmesh", "--time", "1"}));
  complaint(2, tercet({"convert", ".", "kept.tmesh"}));
  complaint(2, tercet({"convert", "model.gltf", "out.fbx"}));
  complaint(2, tercet({"convert", "model.gltf", "out.obj", "--time", "nan"}));
  EXPECT_EQ(contentsOf(folder / "kept.tmesh"), "precious");

  folder.write("a.obj", "mtllib b.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("b.mtl", "newmtl red\n");
  EXPECT_THAT(complaint(1, tercet({"convert", "a.obj", "b.obj"})), HasSubstr("b.mtl: is an input"));
  EXPECT_EQ(contentsOf(folder / "b.mtl"), "newmtl red\n");
}

TEST_F(Command, ConvertTakesAFolderAndGoesOnPastBadFilesAndClashes) {
  writeModel("art/deep/er/", "戦車.GLTF");
  writeModel("art/", "twin.gltf");
  for (const char* name : {"art/Twin.fbx", "art/bad.glb", "art/._bad.glb", "art/notes.txt"}) folder.write(name, "?");
  for (int round = 0; round < 2; ++round) {
    const Outcome outcome = tercet({"convert", "art", "art/out"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out,
              "[1/4] Twin.fbx\n[2/4] bad.glb\n[3/4] deep/er/戦車.GLTF\n[4/4] twin.gltf\nConverted 1 of 4\n");
    EXPECT_THAT(outcome.err, HasSubstr("art/bad.glb: is not a model"));
    EXPECT_THAT(outcome.err, HasSubstr(R"(art/twin.gltf: and "art/Twin.fbx" would both become)"));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "art/out/twin.tmesh"));
  EXPECT_EQ(tercet({"convert", "art/out", "copy"}).status, 0);
  EXPECT_EQ(tercet({"check", "copy/deep/er/戦車.tmesh"}).status, 0);
}

TEST_F(Command, CheckCompilesEveryTechniqueAndSaysWhatIsBound) {
  folder.write("shared/Parts.fxh", "float4x4 gWVP, mystery; float3 from : CameraPosition;");
  folder.write("two.fx", R"(#include "parts.fxh"
float4 v(float4 at : POSITION) : POSITION { return mul(mul(at, mystery), gWVP) + from.x; }
float4 p() : COLOR { return 1; }
float4 q() : COLOR { STEP; return 1; }
technique A { pass { VertexShader = compile vs_2_0 v(); PixelShader = compile ps_2_0 p(); } }
technique B { pass { VertexShader = compile vs_2_0 v(); PixelShader = compile ps_2_0 q(); } }
technique C { pass { PixelShader = asm { ps.1.1 }; } })");
  const Outcome good = tercet({"check", "-I", "shared", "-D", "STEP=discard", "two.fx"});
  EXPECT_EQ(good.status, 0);
  EXPECT_EQ(good.out,
            "two.fx: ok\n"
            "  bound: float4x4 gWVP is WorldViewProjection, by its name\n"
            "  unset: float4x4 mystery is a matrix that the engine does not set\n"
            "  bound: float3 from is CameraPosition, by its semantic\n");
  EXPECT_THAT(good.err, HasSubstr("assembly shaders are not supported"));

  const Outcome bad = tercet({"check", "-I", "shared", "-D", "STEP=break", "two.fx"});
  EXPECT_EQ(bad.status, 1);
  EXPECT_THAT(bad.err, HasSubstr("two.fx:4:22: "));
}

TEST_F(Command, CheckGivesEveryMistakeInEveryFile) {
  const std::string vault = TERCET_SOURCES "/examples/levels/vault.json";
  const Outcome good = tercet({"check", vault, "model.gltf", TERCET_SOURCES "/tests/levels/version_1/flat.hlsl"});
  EXPECT_EQ(good.status, 0);
  EXPECT_EQ(good.err, "");
  EXPECT_THAT(good.out, HasSubstr("vault.json: ok\nmodel.gltf: ok\n"));

  folder.write("bad.json", "{\"version\": 1, \"objects\": [\n{\"class\": \"dor\"},\n{\"scale\": true}]}");
  folder.write("bad.hlsl", "nonsense");
  const std::string said = complaint(1, tercet({"check", "bad.json", "bad.hlsl", "absent.glb"}));
  for (const char* part :
       {"bad.json:2: ", "Did you mean \"door\"?", "bad.json:3: ", "bad.hlsl", "absent.glb: no such file"}) {
    EXPECT_THAT(said, HasSubstr(part));
  }
  for (const char* command : {"run", "view"})
    EXPECT_THAT(complaint(1, tercet({command, "bad.json"})), HasSubstr("bad.json:3: "));
  for (const char* command : {"run", "check"}) complaint(2, tercet({command}));
}

TEST_F(Command, AGameChecksLevelsThatUseItsOwnClasses) {
  folder.write("good.json", R"({"version": 1, "objects": [{"class": "pickup", "properties": {"repair": 5}}]})");
  folder.write("bad.json", R"({"version": 1, "objects": [{"class": "pickup", "properties": {"repiar": 5}}]})");
  EXPECT_THAT(complaint(1, tercet({"run", "good.json"})), HasSubstr("--check-level"));
  const std::string arena = TERCET_SOURCES "/games/tank_frenzy/assets/arena.json";  // it names only an input of theirs
  EXPECT_THAT(complaint(1, tercet({"check", arena})), HasSubstr("--check-level"));

  const Outcome good = run(folder, {"tank_frenzy", "--check-level", "good.json", "arena.json"});
  EXPECT_EQ(good.status, 0);
  EXPECT_EQ(good.err, "");
  EXPECT_EQ(good.out, "good.json: ok\narena.json: ok\n");

  const std::string said =
      complaint(1, run(folder, {"tank_frenzy", "--check-level", "bad.json", "--check-level", "absent.json"}));
  for (const char* part : {"bad.json:1: ", "Did you mean \"repair\"?", "absent.json: no such file"})
    EXPECT_THAT(said, HasSubstr(part));
  complaint(2, run(folder, {"tank_frenzy", "--check-level"}));
}

TEST_F(Command, RunPlaysALevelWithTheFlagsOfAnyGame) {
  folder.write("maps/level.json", R"({"version": 1, "objects": [
    {"class": "player_start", "position": [0, -1.6, 2]}, {"mesh": "model.gltf"},
    {"class": "relay", "name": "start", "connections": [{"output": "OnStart", "target": "player", "input": "Jump"}]}]})");
  const Outcome outcome = tercet({"run", "maps/level.json", "--assets", ".", "--headless", "--ticks", "2", "--size",
                                  "64x48", "--screenshot", "out.png", "--trace-io"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("Jump"));
  EXPECT_TRUE(isRed(picture().at(28, 20)));
  EXPECT_FALSE(isRed(picture().at(2, 20)));

  ASSERT_EQ(tercet({"render", "maps/level.json", "--assets", ".", "-o", "out.png", "--size", "64x48"}).status, 0);
  EXPECT_GT(Patch(picture(), isRed).pixels, 400);
}

TEST_F(Command, TheClassReferenceAndTheSchemaAreCurrent) {
  for (const auto& [command, file] :
       {std::pair{"classes", "/docs/classes.md"}, std::pair{"schema", "/docs/level.schema.json"}}) {
    EXPECT_TRUE(tercet({command}).out == contentsOf(std::string(TERCET_SOURCES) + file))
        << "run: build/bin/tercet " << command << " -o ." << file;
  }
}

TEST_F(Command, RenderFramesTheModelAtTheSizeAsked) {
  for (const auto& [size, width, height] : {std::tuple{"120x80", 120, 80}, std::tuple{"050X0100", 50, 100}}) {
    const Outcome outcome = tercet({"render", "model.gltf", "-o", "out.png", "--size", size});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.err, "");
    const Image image = picture();
    EXPECT_EQ(image.width, width);
    EXPECT_EQ(image.height, height);
    const Patch red(image, isRed);
    EXPECT_GT(red.pixels, width * width / 4);
    EXPECT_NEAR(red.x, width / 2.0, width / 10.0);
    EXPECT_NEAR(red.y, height / 2.0, height / 10.0);
    for (int y = 0; y < height; ++y) EXPECT_FALSE(isRed(image.at(0, y)) || isRed(image.at(width - 1, y)));
  }
}

TEST_F(Command, PathsMayBeRelativeAndHoldSpacesAndAnyLetters) {
  writeModel("mes modèles/", "戦車 1.gltf");
  folder.write("mes modèles/vert é.hlsl",
               "#include <tercet.hlsli>\r\n"
               "float4 vertexMain(Vertex v) : SV_Position { return clipPosition(worldPosition(v)); }\r\n"
               "float4 pixelMain() : SV_Target { return float4(0, 1, 0, 1); }");
  const Outcome outcome = tercet({"render", "./mes modèles/../mes modèles/戦車 1.gltf", "-o", "mes modèles/絵 1.png",
                                  "--size", "64x64", "--effect", "mes modèles/vert é.hlsl"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_GT(Patch(picture("mes modèles/絵 1.png"), [](Pixel p) { return p == Pixel{0, 255, 0}; }).pixels, 1000);
  EXPECT_EQ(nlohmann::json::parse(tercet({"info", "--json", "mes modèles/戦車 1.gltf"}).out)["name"], "戦車 1");
}

TEST_F(Command, ViewDrawsTheModel) {
  const Outcome outcome =
      tercet({"view", "model.gltf", "--headless", "--ticks", "2", "--size", "64x64", "--screenshot", "out.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(isRed(picture().at(32, 32)));
}

TEST_F(Command, AMissingOrTruncatedFileGivesStatusOneAndItsCause) {
  folder.write("cut.gltf", std::string(kModel, 200));
  folder.write("cut.glb", contentsOf(TERCET_SOURCES "/games/tank_frenzy/assets/crate.glb").substr(0, 2000));
  folder.write("lone/model.gltf", kModel);
  for (const auto& [file, cause] : {std::pair{"absent.glb", "no such file"}, std::pair{"cut.gltf", "truncated"},
                                    std::pair{"cut.glb", "truncated"}, std::pair{"lone/model.gltf", "corners.bin"}}) {
    for (const Words& words : {Words{"info", file}, Words{"render", file, "-o", "out.png"}, Words{"view", file}})
      EXPECT_THAT(complaint(1, tercet(words)), testing::AllOf(HasSubstr(file), HasSubstr(cause)));
  }
  folder.write("bad.hlsl", "\nfloat4 a +;");
  EXPECT_THAT(complaint(1, tercet({"render", "model.gltf", "-o", "out.png", "--effect", "bad.hlsl"})),
              HasSubstr("bad.hlsl:2:"));
  EXPECT_FALSE(exists(folder / "out.png"));
}

TEST_F(Command, BadUsageGivesStatusTwo) {
  for (const Words& words : std::vector<Words>{{},
                                               {"paint"},
                                               {"info"},
                                               {"info", "a", "b"},
                                               {"render", "model.gltf"},
                                               {"view"},
                                               {"view", "model.gltf", "-x"}})
    complaint(2, tercet(words));
  for (const auto& [flag, value] :
       {std::pair{"--size", "64"}, std::pair{"--size", "0x9"}, std::pair{"--size", "9x9x9"}, std::pair{"--yaw", "nan"},
        std::pair{"--pitch", "91"}, std::pair{"--backend", "vk"}})
    EXPECT_THAT(complaint(2, tercet({"render", "model.gltf", "-o", "out.png", flag, value})), HasSubstr(flag));
  for (const auto& [flag, value] :
       {std::pair{"--ticks", "-1"}, std::pair{"--seed", "x"}, std::pair{"--tick-rate", "nan"}})
    EXPECT_THAT(complaint(2, run(folder, {"hello", flag, value})), HasSubstr(flag));
  for (const Words& words : {Words{"--help"}, Words{"--version"}, Words{"view", "--help"}})
    EXPECT_EQ(tercet(words).status, 0);
}

TEST_F(Command, RenderNeverWritesOverItsModel) {
  EXPECT_THAT(complaint(2, tercet({"render", "model.gltf", "-o", "./model.gltf"})), HasSubstr("is an input"));
  EXPECT_EQ(contentsOf(folder / "model.gltf"), kModel);
}

TEST_F(Command, AnOutputThatCannotBeWrittenGivesStatusOne) {
  for (const std::string file : {"absent/out.png", "model.gltf/out.png"}) {
    EXPECT_THAT(complaint(1, tercet({"render", "model.gltf", "--size", "8x8", "-o", file})),
                HasSubstr(file + ": cannot be written"));
    EXPECT_THAT(complaint(1, run(folder, {"hello", "--backend", "null", "--ticks", "1", "--size", "8x8", "--screenshot",
                                          file})),
                HasSubstr(file + ": cannot be written"));
  }
}

TEST_F(Command, WithNoUsableDriverItSaysWhatToInstall) {
  const std::string noDriver = "__EGL_VENDOR_LIBRARY_FILENAMES=" + (folder / "absent.json").string();
  const std::string mesa = "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json";
  for (Words words : {Words{noDriver}, Words{mesa, "MESA_GL_VERSION_OVERRIDE=3.3"}}) {
    words.insert(words.end(), {"tercet", "render", "model.gltf", "-o", "out.png"});
    EXPECT_THAT(complaint(1, run(folder, words)), testing::AllOf(HasSubstr("OpenGL 4.5"), HasSubstr("apt install")));
  }
  EXPECT_EQ(run(folder, {noDriver, "tercet", "info", "model.gltf"}).status, 0);
  EXPECT_EQ(run(folder, {noDriver, "hello", "--backend", "null", "--ticks", "1"}).status, 0);
}

TEST_F(Command, WithNoDisplayItSuggestsHeadlessAndSaysNothingElse) {
  EXPECT_EQ(complaint(1, tercet({"view", "model.gltf", "--ticks", "1"})),
            "error: there is no display to open a window on. To run without one, pass --headless.\n");
}

TEST_F(Command, EveryCorpusModelRendersWithItsSubject) {
  if (gltfCorpusFiles().empty()) GTEST_SKIP() << "no corpus in " << gltfCorpus();
  std::set<std::filesystem::path> models;
  for (const std::filesystem::path& file : gltfCorpusFiles()) {
    if (!models.insert(file.parent_path().parent_path()).second) continue;
    const Outcome outcome = tercet({"render", file.string(), "-o", "out.png", "--size", "64x64"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::AnyOf("", HasSubstr("do not play yet"))) << file;
    EXPECT_GT(subjectOf(picture()).pixels, 150) << file;
  }
}

}  // namespace
}  // namespace tercet::test
