#include <cmath>

#include "fbx/fbx_file.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using glm::dvec3;

class FbxAnimation : public testing::Test {
 protected:
  FbxAnimation() { file.triangle(node); }

  FbxRecord& slide(const std::vector<FbxKey>& keys) { return file.curve(base, node, "Lcl Translation", "X", keys); }

  // Holds a property at a value in a layer.
  void hold(const FbxRecord& layer, const std::string& property, dvec3 value) {
    for (int i = 0; i < 3; ++i) file.curve(layer, node, property, std::string(1, char('X' + i)), {{0, value[i]}});
  }

  // Pairs of a time and how far the node has slid, in both encodings.
  void expectSlide(const std::vector<std::pair<double, double>>& expected) const {
    for (const bool binary : {false, true}) {
      const ModelData model = file.import({.binary = binary});
      for (const auto& [time, x] : expected) EXPECT_NEAR(posedPoints(model, time)[0].x - 1, x, 6e-4) << "at " << time;
    }
  }

  static void extrapolate(FbxRecord& curve, const std::string& type, std::int64_t repeats = -1) {
    for (const char* end : {"Pre-Extrapolation", "Post-Extrapolation"})
      curve[end].field("Type", type).field("Repetition", repeats);
  }

  FbxFile file;
  FbxRecord& node = file.model("node");
  FbxRecord& take = file.take("take", 0, 4);
  FbxRecord& base = file.layer(take);
};

TEST_F(FbxAnimation, AStraightLineNeedsTwoKeysAndAStillPropertyNone) {
  slide({{0, 0}, {1, 1}, {2, 2}, {4, 4}});
  hold(base, "Lcl Scaling", dvec3(1));
  const AnimationClip clip = file.import().animations.at(0);
  EXPECT_EQ(clip.name, "take");
  EXPECT_EQ(clip.end, 4);
  ASSERT_EQ(clip.tracks.size(), 1u);
  EXPECT_THAT(clip.tracks[0].times, testing::ElementsAre(0, 4));
}

TEST_F(FbxAnimation, ConstantKeysJumpExactlyOnTheirTime) {
  slide({{0, 1, FbxKey::kConstant}, {1, 2, FbxKey::kConstantNext}, {2, 5}, {3, 6}});
  expectSlide({{0.99999, 1}, {1, 2}, {1.00001, 5}, {2, 5}, {2.5, 5.5}, {9, 6}, {-1, 1}});
}

TEST_F(FbxAnimation, ACubicIsFollowedBetweenFrames) {
  slide({{0, 0, FbxKey::kUser, 0, 12}, {0.25, 1}});
  std::vector<std::pair<double, double>> expected(50);
  for (int i = 0; i < 50; ++i) expected[i] = {i / 200.0, std::pow(i / 50.0, 3)};
  expectSlide(expected);
}

TEST_F(FbxAnimation, WeightedTangentsBendTime) {
  slide({{0, 0, FbxKey::kWeighted, 2, -1, 0.8, 0.1}, {1, 1}});
  const auto bezier = [](double b, double c, double u) { return 3 * u * (1 - u) * (b * (1 - u) + c * u) + u * u * u; };
  std::vector<std::pair<double, double>> expected(10);
  for (int i = 0; i < 10; ++i) expected[i] = {bezier(0.8, 0.9, i / 10.0), bezier(1.6, 1.1, i / 10.0)};
  expectSlide(expected);
}

// Halfway along a segment of one second, a cubic is at the mean of its ends plus (slope out - slope in) / 8.
TEST_F(FbxAnimation, AutomaticTangentsAreFlatAtEndsAndPeaksAndNeverOvershoot) {
  slide({{0, 0, FbxKey::kAuto},
         {1, 2, FbxKey::kAuto},
         {2, 6, FbxKey::kAuto},
         {3, 6.1, FbxKey::kAuto},
         {4, 0, FbxKey::kAuto}});
  expectSlide({{0.5, 1 - 3.0 / 8}, {1.5, 4 + (3 - 0.3) / 8}, {2.5, 6.05 + 0.3 / 8}, {3.5, 3.05}});
}

TEST_F(FbxAnimation, SplineAndTcbTangentsFollowTheirNeighbours) {
  slide({{0, 0, FbxKey::kSpline}, {1, 2, FbxKey::kSpline}, {2, 1, FbxKey::kTcb, 0.5f}, {3, 4, FbxKey::kSpline}});
  expectSlide({{0.5, 1 + (2 - 0.5) / 8}, {1.5, 1.5 + (0.5 - 0.5) / 8}, {2.5, 2.5 + (0.5 - 3) / 8}});
}

TEST_F(FbxAnimation, EveryExtrapolationWorksAtBothEnds) {
  FbxRecord& curve = slide({{1.5, 1}, {2, 2}, {2.5, 5}});
  const std::pair<const char*, std::array<double, 4>> cases[] = {{"C", {1, 1, 5, 5}},
                                                                 {"R", {3.5, 1.5, 1.5, 1.5}},
                                                                 {"A", {-4.5, -2.5, 5.5, 9.5}},
                                                                 {"M", {3.5, 3.5, 3.5, 1.5}},
                                                                 {"K", {-1.5, -0.5, 6.5, 12.5}}};
  for (const auto& [type, x] : cases) {
    SCOPED_TRACE(type);
    extrapolate(curve, type);
    expectSlide({{0.25, x[0]}, {0.75, x[1]}, {2.75, x[2]}, {3.75, x[3]}, {2.5, 5}});
  }
  extrapolate(curve, "A", 1);
  expectSlide({{0.25, -3}, {0.75, -2.5}, {2.75, 5.5}, {3.75, 9}});
}

TEST_F(FbxAnimation, AWholeTurnInEachFrameIsNotLostNorIsItsPivot) {
  node.set("RotationPivot", {1, 0, 0}).set("RotationOrder", 4);
  file.curve(base, node, "Lcl Rotation", "Y", {{0, 0}, {1 / 12.0, 720}});
  file.curve(base, node, "Lcl Rotation", "Z", {{0, 0}, {1 / 12.0, 30}});
  const ModelData model = file.import();
  for (double share = 0; share < 1; share += 0.07) {
    const glm::dmat4 world = moved({1, 0, 0}) * turned(dvec3(0, 720, 30) * share, "ZXY") * moved({-1, 0, 0});
    EXPECT_TRUE(samePoints(posedPoints(model, share / 12), triangleUnder(world), 2e-3f)) << share;
  }
}

TEST_F(FbxAnimation, LayersBlendByTheirModeAndWeight) {
  slide({{0, 8}});
  FbxRecord& layer = file.layer(take);
  file.curve(layer, node, "Lcl Translation", "X", {{0, 4}});
  expectSlide({{0, 12}});
  layer.set("Weight", 25);
  expectSlide({{0, 9}});
  layer.set("BlendMode", 1);
  expectSlide({{0, 1}});
  layer.set("BlendMode", 2);
  expectSlide({{0, 7}});
  file.curve(layer, layer, "Weight", "Weight", {{0, 0}, {2, 100}});
  expectSlide({{0, 8}, {1, 6}, {2, 4}});
  layer.set("Mute", 1);
  expectSlide({{2, 8}});
  layer.set("Mute", 0);
  file.curve(file.layer(take).set("Solo", 1), node, "Lcl Translation", "X", {{0, 1}});
  expectSlide({{2, 9}});
}

TEST_F(FbxAnimation, RotationsAndScalesAccumulateByLayerOrByChannelInEveryOrder) {
  const dvec3 below(20, 50, -70), above(0, 60, 0);
  FbxRecord& layer = file.layer(take).set("Weight", 50);
  hold(base, "Lcl Rotation", below);
  hold(layer, "Lcl Rotation", above);
  hold(base, "Lcl Scaling", dvec3(2));
  hold(layer, "Lcl Scaling", dvec3(9));
  for (int code = 0; const char* order : {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"}) {
    node.set("RotationOrder", code++);
    layer.set("RotationAccumulationMode", 0).set("ScaleAccumulationMode", 0);
    EXPECT_TRUE(samePoints(posedPoints(file.import(), 0),
                           triangleUnder(turned(below, order) * turned(above / 2.0) * scaled(dvec3(6)))));
    layer.set("RotationAccumulationMode", 1).set("ScaleAccumulationMode", 1);
    EXPECT_TRUE(samePoints(posedPoints(file.import(), 0),
                           triangleUnder(turned(below + above / 2.0, order) * scaled(dvec3(6.5)))));
  }
}

TEST_F(FbxAnimation, MayaComposesLayersAsXyzWhateverTheNodesOrder) {
  file.savedBy("Maya");
  node.set("RotationOrder", 5);
  hold(base, "Lcl Rotation", {0, 0, 30});
  hold(file.layer(take), "Lcl Rotation", {40, 0, 0});
  EXPECT_TRUE(samePoints(posedPoints(file.import(), 0), triangleUnder(turned({40, 0, 30}, "ZYX"))));
}

TEST_F(FbxAnimation, EachTakeWithKeysIsAClipOnTheFilesTimeline) {
  file.curve(file.layer(file.take("walk", 1, 2)), node, "Lcl Translation", "X", {{0, 0}, {9, 9}});
  file.curve(file.layer(file.take("run", 0, 0)), node, "Lcl Translation", "X", {{5, 0}, {7, 1}});
  const ModelData model = file.import();
  ASSERT_EQ(model.animations.size(), 2u);
  EXPECT_EQ(model.animations[0].name, "walk");
  EXPECT_THAT(model.animations[0].tracks.at(0).times, testing::ElementsAre(1, 2));
  EXPECT_EQ(Vec2(model.animations[1].start, model.animations[1].end), Vec2(5, 7));
}

TEST_F(FbxAnimation, TheNewerLengthOfATickIsRead) {
  file.section("FBXHeaderExtension")["OtherFlags"].field("TCDefinition", std::int64_t{0});
  take.set("LocalStop", 141'120'000);
  slide({{0, 0}, {1, 1}}).field("KeyTime", FbxArray{'l', {0, 141'120'000}});
  expectSlide({{0.5, 0.5}});
}

TEST_F(FbxAnimation, EndlessFineRepeatsAreRefusedBeforeTheyAreBaked) {
  take.set("LocalStop", 46'186'158'000.0 * 100'000);
  extrapolate(slide({{0, 0}, {1e-6, 1}}), "M");
  EXPECT_THAT(file.refusal(), testing::HasSubstr("steps to bake its animation"));
}

}  // namespace
}  // namespace tercet::test
