#include <gmock/gmock.h>

#include "import/gltf_file.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::FloatEq;
using testing::HasSubstr;
using testing::IsEmpty;
using Property = AnimationTrack::Property;
using Interpolation = AnimationTrack::Interpolation;

// The triangle's vertices follow node 1, node 2, and both. Node 2 was bound at x = 1. Its accessors are 1 to 3.
void addSkin(GltfFile& file) {
  file.addData(bytesOf<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 9, 9}), kUnsignedByte, "VEC4", 3);
  file.addFloats("VEC4", 3, {1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 0, 0});
  file.addFloats("MAT4", 2, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,  //
                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
  file.setPrimitive("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}");
  file.set("skins", "[{'joints':[1,2],'inverseBindMatrices':3}]").set("nodes", "[{'mesh':0,'skin':0},{},{}]");
}

TEST(GltfSkin, HasWeightsHeaviestFirstAndSummingToOne) {
  GltfFile file;
  addSkin(file);
  const ModelData model = file.model();
  EXPECT_THAT(model.meshes.at(0).at(0).jointWeights,
              ElementsAre(FieldsAre(0, 1), FieldsAre(0, 0), FieldsAre(1, 1), FieldsAre(0, 0), FieldsAre(1, 0.75f),
                          FieldsAre(0, 0.25f)));
  EXPECT_EQ(model.nodes.at(0).skin, 0);
  EXPECT_THAT(model.skins.at(0).joints, ElementsAre(1, 2));
  EXPECT_EQ(model.skins.at(0).inverseBinds.at(1)[3], Vec4(-1, 0, 0, 1));
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_THAT(file.set("skins", "[{'joints':[1,2]}]").model().skins.at(0).inverseBinds, ElementsAre(Mat4(1), Mat4(1)));
  EXPECT_THAT(file.set("skins", "[{'joints':[1]}]").refusal(), HasSubstr("joint 1, which is out of range"));
}

TEST(GltfSkin, ReadsEverySetOfJoints) {
  GltfFile file;
  addSkin(file);
  file.addFloats("VEC4", 3, {1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0});
  file.setPrimitive("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':1,'WEIGHTS_1':4}");
  EXPECT_EQ(file.part().jointsPerVertex(), 5u);
  EXPECT_FLOAT_EQ(file.part().jointWeights.at(4).weight, 0.2f);
  EXPECT_THAT(file.setPrimitive("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':4}").model().warnings,
              ElementsAre(HasSubstr("no weight")));
  EXPECT_THAT(file.setPrimitive("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':1}").refusal(),
              HasSubstr("WEIGHTS_1"));
}

TEST(GltfSkin, BringsJointsFromOutsideTheSceneWithoutTheirMeshes) {
  GltfFile file;
  addSkin(file);
  file.set("nodes", "[{'mesh':0,'skin':0},{'mesh':0},{},{'children':[2,1]},{'mesh':0}]");
  const ModelData model = file.set("scenes", "[{'nodes':[0,4]}]").model();
  ASSERT_EQ(model.nodes.size(), 5u);
  EXPECT_THAT(model.skins.at(0).joints, ElementsAre(3, 4));
  EXPECT_EQ(model.nodes[3].parent, 2);
  EXPECT_EQ(model.nodes[3].mesh, -1);
  EXPECT_THAT(model.meshes.at(1).at(0).jointWeights, IsEmpty()) << "the node without a skin has a plain mesh";
}

TEST(GltfMorph, KeepsTargetsNamesAndTheNodesWeightsElseTheMeshs) {
  GltfFile file;
  file.addFloats("VEC3", 3, {0, 0, 4, 0, 0, 0, 0, 0, 0});
  file.set("meshes",
           "[{'weights':[0.5,0],'extras':{'targetNames':['smile']},'primitives':[{'attributes':{'POSITION':0},"
           "'targets':[{'POSITION':1},{'NORMAL':1}]},{'attributes':{'POSITION':0}}]}]");
  const ModelData model = file.set("nodes", "[{'mesh':0},{'mesh':0,'weights':[0.25,1]}]").model();
  ASSERT_EQ(model.meshes.size(), 1u);
  EXPECT_THAT(model.meshes[0].at(0).morphTargets,
              ElementsAre(FieldsAre("smile", ElementsAre(Vec3(0, 0, 4), Vec3(0), Vec3(0)), IsEmpty(), IsEmpty()),
                          FieldsAre("target1", IsEmpty(), IsEmpty(), IsEmpty())));
  EXPECT_EQ(model.meshes[0].at(1).morphTargets.size(), 2u);
  EXPECT_THAT(model.nodes.at(0).morphWeights, ElementsAre(0.5f, 0));
  EXPECT_THAT(model.nodes.at(1).morphWeights, ElementsAre(0.25f, 1));
  EXPECT_THAT(file.set("nodes", "[{'mesh':0,'weights':[1]}]").refusal(), HasSubstr("is given 1 weights"));
}

TEST(GltfAnimation, ReadsEveryPropertyAndInterpolation) {
  GltfFile file;
  file.addFloats("SCALAR", 3, {0.5f, 1, 2.5f});
  file.addFloats("SCALAR", 1, {1});
  file.addData(bytesOf<std::int16_t>({0, 0, 0, 0, 0, 32000, 0, 0, 32767, 0, 0, 0}), 5122, "VEC4", 3, true);
  file.setPrimitive("'attributes':{'POSITION':0},'targets':[{'POSITION':0}]");
  file.set("nodes", "[{'mesh':0},{'children':[0]}]");
  file.set("animations",
           "[{'name':'walk','samplers':[{'input':1,'output':0},{'input':1,'output':1,'interpolation':'STEP'}],"
           "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}},"
           "{'sampler':1,'target':{'node':0,'path':'weights'}},{'sampler':0,'target':{'path':'pointer'}}]},"
           "{'samplers':[{'input':2,'output':3,'interpolation':'CUBICSPLINE'}],"
           "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]}]");
  const auto times = ElementsAre(0.5f, 1, 2.5f);
  const auto move = FieldsAre(0, Property::Position, Interpolation::Linear, times, testing::SizeIs(9));
  const auto morph = FieldsAre(1, Property::MorphWeights, Interpolation::Step, times, times);
  const auto turn = FieldsAre(1, Property::Rotation, Interpolation::Cubic, ElementsAre(1),
                              ElementsAre(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0));
  EXPECT_THAT(file.model().animations, ElementsAre(FieldsAre("walk", 0, 2.5f, ElementsAre(move, morph)),
                                                   FieldsAre("animation1", 0, 1, ElementsAre(turn))));
}

TEST(GltfAnimation, NamesWhatIsWrongWithAChannel) {
  GltfFile file;
  file.addFloats("SCALAR", 3, {0, 2, 1});
  file.addFloats("SCALAR", 2, {0, 1});
  const auto with = [&](const std::string& input, const std::string& sampler, const std::string& path) -> GltfFile& {
    return file.set("animations", "[{'samplers':[{'output':0,'input':" + input + "}],'channels':[{'sampler':" +
                                      sampler + ",'target':{'node':0,'path':'" + path + "'}}]}]");
  };
  EXPECT_THAT(with("1", "0", "scale").refusal(), HasSubstr("not in rising order"));
  EXPECT_THAT(with("2", "0", "scale").refusal(), HasSubstr("has 3 elements, but the 2 keys"));
  EXPECT_THAT(with("2", "1", "scale").refusal(), HasSubstr("sampler 1, which is out of range"));
  EXPECT_THAT(with("2", "0", "weights").model().warnings, ElementsAre(HasSubstr("which has none")));
}

TEST(GltfOptics, ReadsBothKindsOfCamera) {
  GltfFile file;
  file.set("nodes", "[{'mesh':0},{'camera':1},{'camera':0}]");
  file.set("cameras",
           "[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.25}},"
           "{'type':'orthographic','orthographic':{'xmag':1,'ymag':2,'znear':0,'zfar':9}}]");
  const ModelData model = file.model();
  EXPECT_THAT(model.cameras, ElementsAre(FieldsAre(true, 4, 0, 9), FieldsAre(false, 0.5f, 0.25f, 1e6f)));
  EXPECT_EQ(model.nodes.at(2).camera, 1);
  file.set("nodes", "[{'camera':0}]").set("cameras", "[{'type':'perspective','perspective':{'yfov':60,'znear':1}}]");
  EXPECT_THAT(file.refusal(), HasSubstr("cameras[0] needs a yfov"));
}

TEST(GltfOptics, LightsAreAsBrightAsInBlender) {
  GltfFile file;
  const auto lit = [&](const std::string& light) -> GltfFile& {
    return file.set("extensions", "{'KHR_lights_punctual':{'lights':[" + light + "]}}");
  };
  file.set("nodes", "[{'mesh':0,'extensions':{'KHR_lights_punctual':{'light':0}}}]");
  const ModelData sunny = lit("{'type':'directional','intensity':683}").model();  // a sun of strength 1
  EXPECT_EQ(sunny.nodes.at(0).light, 0);
  EXPECT_EQ(sunny.lights.at(0).kind, ModelLight::Kind::Directional);
  EXPECT_FLOAT_EQ(sunny.lights.at(0).intensity, 1 / kPi);
  EXPECT_THAT(sunny.warnings, IsEmpty());
  EXPECT_THAT(
      lit("{'type':'spot','color':[1,0.5,0],'intensity':1366,'range':7,'spot':{'innerConeAngle':0.5}}").model().lights,
      ElementsAre(FieldsAre(ModelLight::Kind::Spot, Color{1, 0.5f, 0}, FloatEq(2 / kPi), 7, 0.5f, FloatEq(kPi / 4))));
  EXPECT_THAT(lit("{'type':'point'}").model().warnings, ElementsAre(HasSubstr("Lighting Mode")));
  EXPECT_THAT(lit("").refusal(), HasSubstr("light 0, which is out of range"));
}

TEST(GltfLinks, ListsTheFilesThatWereRead) {
  const GltfFile file;
  const std::filesystem::path buffer = file.folder().write("data.bin", file.buffer());
  EXPECT_THAT(file.importBytes(file.json("data.bin")).value().linkedFiles,
              ElementsAre(std::filesystem::canonical(buffer)));
}

}  // namespace
}  // namespace tercet::test
