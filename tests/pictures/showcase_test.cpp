#include <gmock/gmock.h>

#include "programs/process.h"

namespace tercet::test {
namespace {

// A white square of 1 metre. Between 1 and 3 seconds, "Slide" takes it 2 metres along X and "Rise" 2 metres along Y.
struct Showcase : testing::Test {
  void writeModel(const std::string& risingNode = "0", const std::string& moreNodes = "{}", float lux = 0) const {
    constexpr float kNumbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 1, 3, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2, 0};
    folder.write("m.bin", {reinterpret_cast<const char*>(kNumbers), sizeof kNumbers});
    folder.write("m.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
      "extensionsUsed": ["KHR_lights_punctual"], "extensions": {"KHR_lights_punctual": {"lights": [
        {"type": "directional", "color": [1, 0, 0], "intensity": )" +
                               std::to_string(lux) + R"(}]}},
      "nodes": [{"mesh": 0}, )" +
                               moreNodes + R"(], "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
      "buffers": [{"uri": "m.bin", "byteLength": 104}], "bufferViews": [{"buffer": 0, "byteLength": 104}],
      "accessors": [
        {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "min": [0, 0, 0], "max": [1, 1, 0]},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "SCALAR", "count": 2},
        {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "type": "VEC3", "count": 2},
        {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "type": "VEC3", "count": 2}],
      "animations": [
        {"name": "Slide", "samplers": [{"input": 1, "output": 2}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "Rise", "samplers": [{"input": 1, "output": 3}],
         "channels": [{"sampler": 0, "target": {"node": )" +
                               risingNode + R"(, "path": "translation"}}]}]})");
  }

  Image pictureOf(Words command) const {
    command.insert(command.end(), {"--size", "96x96"});
    const Outcome outcome = run(folder, command);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return Image::load(folder / "out.png").value();
  }

  Image rendered(Words flags = {}) const {
    flags.insert(flags.begin(), {"tercet", "render", "m.gltf", "-o", "out.png", "--yaw", "0", "--pitch", "0"});
    return pictureOf(flags);
  }

  ScratchFolder folder;
};

// Three metres and a margin of a tenth fill the picture.
constexpr double kShowcaseMetre = 96 / 3.3;

TEST_F(Showcase, RenderPosesAClipOnTheFilesTimelineInAFrameThatHoldsStill) {
  writeModel();
  const Patch sliding = subjectOf(rendered({"--time", "1.5"}));
  EXPECT_NEAR(sliding.x, 47.5 - kShowcaseMetre / 2, 1);
  EXPECT_NEAR(sliding.pixels, kShowcaseMetre * kShowcaseMetre, 120);
  const Patch risen = subjectOf(rendered({"--time", "9", "--animation", "Rise"}));
  EXPECT_NEAR(risen.x, 47.5, 1);
  EXPECT_NEAR(risen.y, 47.5 - kShowcaseMetre, 1);
}

TEST_F(Showcase, ClipsThatMoveDifferentNodesPlayTogether) {
  writeModel("1", R"({"mesh": 0})");
  const Patch both = subjectOf(rendered({"--time", "3"}));
  EXPECT_NEAR(both.pixels, 2 * kShowcaseMetre * kShowcaseMetre, 240);
  EXPECT_NEAR(both.x, 47.5, 1);
  EXPECT_NEAR(both.y, 47.5, 1);
}

TEST_F(Showcase, AnUnknownClipIsRefusedWithTheNamesThereAre) {
  writeModel();
  const Outcome outcome = run(folder, {"tercet", "render", "m.gltf", "-o", "out.png", "--animation", "Run"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr(R"(has no animation "Run"; it has "Slide", "Rise")"));
}

TEST_F(Showcase, ViewPlaysTheFirstClip) {
  writeModel();
  const Image picture =
      pictureOf({"tercet", "view", "m.gltf", "--headless", "--ticks", "115", "--screenshot", "out.png"});
  EXPECT_NEAR(subjectOf(picture).x, 47.5, 3) << "just short of 2 seconds, it is nearly half way";
}

TEST_F(Showcase, TheStudioIsNeutralAndGivesWayToAModelsOwnLightHoweverBright) {
  writeModel();
  const Pixel plain = rendered().at(48, 48);
  EXPECT_EQ(plain.r, plain.b);
  EXPECT_NEAR(plain.r, 225, 20);
  writeModel("0", R"({"extensions": {"KHR_lights_punctual": {"light": 0}}})", 1e6f);
  const Pixel red = rendered().at(48, 48);
  EXPECT_GT(red.r, 240);
  EXPECT_NEAR(red.g, 120, 40);
}

TEST_F(Showcase, TheMaterialsExampleHasGoldPaintAndAGlowUnderABlueSky) {
  const Image picture = pictureOf({"materials", "--headless", "--ticks", "2", "--screenshot", "out.png"});
  EXPECT_GT(picture.at(48, 0).b, picture.at(48, 0).r + 40);
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.r > p.b + 40 && p.g > p.b + 25; }).pixels, 150) << "gold";
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.r > p.g + 60; }).pixels, 150) << "paint";
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.g > 230 && p.r < 180; }).pixels, 100) << "the glow";
}

}  // namespace
}  // namespace tercet::test
