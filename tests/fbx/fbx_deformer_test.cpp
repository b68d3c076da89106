#include <glm/gtc/type_ptr.hpp>

#include "fbx/fbx_file.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using glm::dmat4;

class FbxDeformers : public testing::Test {
 protected:
  static FbxArray arrayOf(const dmat4& m) { return {'d', Numbers(glm::value_ptr(m), glm::value_ptr(m) + 16)}; }

  void bind(const FbxRecord& skin, const FbxRecord& joint, const Numbers& points, const Numbers& weights,
            const dmat4& jointAtBind = dmat4(1), const dmat4& meshAtBind = dmat4(1)) {
    FbxRecord& cluster = file.object("Deformer", "", "Cluster", &skin);
    cluster.field("Indexes", FbxArray{'i', points}).field("Weights", FbxArray{'d', weights});
    cluster.field("Transform", arrayOf(glm::inverse(jointAtBind) * meshAtBind))
        .field("TransformLink", arrayOf(jointAtBind));
    file.connect(joint, &cluster);
  }

  FbxRecord& addSkin() { return file.object("Deformer", "", "Skin", &geometry); }

  // Each of its shapes moves the first point by one offset.
  FbxRecord& addChannel(const std::string& name, const Numbers& fullWeights, const std::vector<Numbers>& offsets) {
    FbxRecord& channel =
        file.object("Deformer", name, "BlendShapeChannel", &file.object("Deformer", "", "BlendShape", &geometry));
    for (const Numbers& offset : offsets) {
      file.object("Geometry", "shape", "Shape", &channel)
          .field("Indexes", FbxArray{'i', {0}})
          .field("Vertices", FbxArray{'d', offset});
    }
    return channel.field("FullWeights", FbxArray{'d', fullWeights});
  }

  FbxFile file;
  FbxRecord& node = file.model("body");
  FbxRecord& geometry = file.triangle(node);
};

TEST_F(FbxDeformers, AnyNumberOfWeightsIsKeptAndLoosePointsFollowTheMesh) {
  file.settings().set("UnitScaleFactor", 50);
  node.set("Lcl Translation", {0, 0, 10});
  const FbxRecord& skin = addSkin();
  for (int i = 1; i <= 9; ++i) bind(skin, file.model("joint").set("Lcl Translation", {0, i, 0}), {0}, {double(i)});
  const ModelData model = file.import();
  EXPECT_EQ(model.meshes[0][0].jointsPerVertex(), 9u);
  EXPECT_TRUE(samePoints(posedPoints(model), {{0.5, 285.0 / 45 / 2, 0}, {0, 0.5, 5}, {0, 0, 5.5}}));
}

TEST_F(FbxDeformers, DualQuaternionSharesAreRead) {
  FbxRecord& skin = addSkin();
  bind(skin, file.model("joint"), {0, 1, 2}, {1, 1, 1});
  EXPECT_THAT(file.import().meshes[0][0].dualQuaternion, testing::IsEmpty());
  skin.field("SkinningType", std::string("DualQuaternion"));
  EXPECT_THAT(file.import().meshes[0][0].dualQuaternion, testing::ElementsAre(1, 1, 1));
  skin.field("SkinningType", std::string("Blend"))
      .field("Indexes", FbxArray{'i', {2, 1}})
      .field("BlendWeights", FbxArray{'d', {1, 0.25}});
  EXPECT_THAT(file.import().meshes[0][0].dualQuaternion, testing::ElementsAre(0, 0.25f, 1));
}

TEST_F(FbxDeformers, OnlyInMayaDoesASkinnedMeshAlsoFollowItsNode) {
  const dmat4 atBind = moved({1, 2, 3}) * turned({20, 30, 40}) * scaled({1, -2, 3});
  node.set("Lcl Translation", {1, 2, 3}).set("Lcl Rotation", {20, 30, 40}).set("Lcl Scaling", {1, -2, 3});
  const FbxRecord& joint = file.model("joint", &file.model("hips").set("Lcl Translation", {0, 1, 0}));
  bind(addSkin(), joint, {0, 1, 2}, {1, 1, 1}, moved({0, 1, 0}), atBind);
  const FbxRecord& layer = file.layer(file.take("take", 0, 1));
  file.curve(layer, joint, "Lcl Translation", "X", {{0, 0}, {1, 5}});
  file.savedBy("Maya");
  EXPECT_EQ(file.import().nodes.size(), 3u);

  file.curve(layer, node, "Lcl Rotation", "Z", {{0, 40}, {1, 130}});
  const dmat4 carried = moved({1, 2, 3}) * turned({20, 30, 130}) * scaled({1, -2, 3}) * glm::inverse(atBind);
  EXPECT_TRUE(samePoints(posedPoints(file.import(), 1), triangleUnder(carried * moved({5, 0, 0}) * atBind)));
  file.savedBy("3ds Max");
  EXPECT_TRUE(samePoints(posedPoints(file.import(), 1), triangleUnder(moved({5, 0, 0}) * atBind)));
}

TEST_F(FbxDeformers, InBetweensAreReachedInTurnAndPassed) {
  file.savedBy("Maya");
  FbxRecord& channel = addChannel("face.smile", {25, 100}, {{0, 4, 0}, {0, 1, 3}}).set("DeformPercent", 25);
  file.curve(file.layer(file.take("take", 0, 4)), channel, "DeformPercent", "DeformPercent", {{0, -100}, {4, 300}});
  const ModelData model = file.import();
  EXPECT_EQ(model.meshes[0][0].morphTargets.at(0).name, "smile@25");
  EXPECT_EQ(model.meshes[0][0].morphTargets.at(1).name, "smile");
  EXPECT_THAT(posedPoints(model)[0], IsNear(Vec3(1, 4, 0)));
  const std::pair<double, Vec3> expected[] = {{0.5, {1, -8, 0}}, {1, {1, 0, 0}}, {1.125, {1, 2, 0}},
                                              {1.5, {1, 3, 1}},  {2, {1, 1, 3}}, {2.75, {1, -2, 6}}};
  for (const auto& [time, point] : expected) EXPECT_THAT(posedPoints(model, time)[0], IsNear(point)) << time;
}

TEST_F(FbxDeformers, BlendersFullWeightsScaleEachOffset) {
  file.savedBy("Blender");
  addChannel("Key.001", {50}, {{0, 4, 0}}).field("DeformPercent", 100.0);
  EXPECT_THAT(posedPoints(file.import())[0], IsNear(Vec3(1, 2, 0)));
}

TEST_F(FbxDeformers, NormalsTurnWithAShape) {
  geometry.layer("Normal", "Normals", "AllSame", {1, 1, 1});
  addChannel("flatten", {100}, {{-1, 0, 0}});
  const MeshData part = file.import().meshes[0][0];
  EXPECT_THAT(part.normals[2] + part.morphTargets.at(0).normals.at(2), IsNear(kRight));
}

}  // namespace
}  // namespace tercet::test
