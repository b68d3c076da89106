#include <random>

#include "fbx/fbx_file.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using glm::dmat4, glm::dvec3;

constexpr const char* kOrderNames[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};

dvec3 randomVector(std::mt19937& random, double low, double high) {
  std::uniform_real_distribution<double> pick(low, high);
  return {pick(random), pick(random), pick(random)};
}

// Gives the node every property of a transform, and returns their product.
dmat4 scramble(FbxRecord& node, int order, std::mt19937& random) {
  const auto pick = [&](const char* name, double low, double high) {
    const dvec3 value = randomVector(random, low, high);
    node.set(name, value);
    return value;
  };
  node.set("RotationOrder", order);
  const dvec3 pivot = pick("RotationPivot", -1, 1), scalePivot = pick("ScalingPivot", -1, 1);
  return moved(pick("Lcl Translation", -1, 1)) * moved(pick("RotationOffset", -1, 1)) * moved(pivot) *
         turned(pick("PreRotation", -180, 180)) * turned(pick("Lcl Rotation", -180, 180), kOrderNames[order]) *
         glm::inverse(turned(pick("PostRotation", -180, 180))) * moved(-pivot) * moved(pick("ScalingOffset", -1, 1)) *
         moved(scalePivot) * scaled(pick("Lcl Scaling", -2, 2)) * moved(-scalePivot);
}

TEST(FbxNodes, PivotsOffsetsAndRotationsFoldIntoOneTransform) {
  std::mt19937 random(1);
  for (int order = 0; order < 6; ++order) {
    FbxFile file;
    FbxRecord &parent = file.model("parent"), &child = file.model("child", &parent);
    const dmat4 world = scramble(parent, order, random) * scramble(child, 5 - order, random);
    parent.set("GeometricTranslation", {9, 9, 9});  // children do not inherit it
    child.set("GeometricTranslation", {1, 2, 3})
        .set("GeometricRotation", {10, 20, 30})
        .set("GeometricScaling", {1, -2, 3});
    file.triangle(child);
    const ModelData model = file.import();
    EXPECT_EQ(model.nodes.size(), 2u);
    EXPECT_TRUE(samePoints(posedPoints(model),
                           triangleUnder(world * moved({1, 2, 3}) * turned({10, 20, 30}) * scaled({1, -2, 3}))));
  }
}

TEST(FbxNodes, EveryAxisSystemArrivesYUpInMetresWithItsFacesOutward) {
  std::mt19937 random(2);
  for (const char* order : kOrderNames) {
    for (int signs = 0; signs < 8; ++signs) {
      FbxFile file;
      file.settings().set("UnitScaleFactor", 2.54);
      dmat4 toOurs = scaled(dvec3(0));
      for (int ours = 0; const char* axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const double sign = signs >> ours & 1 ? -1 : 1;
        file.settings().set(axis, order[ours] - 'X').set(std::string(axis).append("Sign"), sign);
        toOurs[order[ours] - 'X'][ours] = sign * 0.0254;
        ++ours;
      }
      FbxRecord& node = file.model("node");
      const dmat4 world = scramble(node, 0, random);
      file.triangle(node).layer("Normal", "Normals", "AllSame", {1, 1, 1});
      const ModelData model = file.import();
      EXPECT_TRUE(samePoints(posedPoints(model), triangleUnder(toOurs * world), 1e-6f)) << order << signs;

      const MeshData& part = model.meshes[0][0];
      const auto corner = [&](int i) { return part.positions[part.indices[i]]; };
      EXPECT_THAT(glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0))), IsNear(part.normals[0]));
      EXPECT_NEAR(glm::length(corner(0)), 0.0254, 1e-7);
    }
  }
}

TEST(FbxNodes, BlendersScaleOfAHundredIsTakenAsTheUnit) {
  FbxFile file;
  file.savedBy("Blender");
  file.settings().set("UnitScaleFactor", 1);
  FbxRecord& root = file.model("root").set("Lcl Translation", {300, 0, 0}).set("Lcl Scaling", dvec3(100));
  file.triangle(file.model("child", &root).set("Lcl Translation", {0, 2, 0}));
  const ModelData model = file.import();
  EXPECT_THAT(model.nodes[0].transform.scale, IsNear(Vec3(1)));
  EXPECT_TRUE(samePoints(posedPoints(model), triangleUnder(moved({3, 2, 0}))));
}

TEST(FbxNodes, EveryChainOfInheritanceModesFollowsItsRule) {
  std::mt19937 random(3);
  for (int modes = 0; modes < 27 * 2; ++modes) {
    const bool uniform = modes >= 27;
    FbxFile file;
    const FbxRecord* parent = nullptr;
    dmat4 unscaled(1);
    dvec3 scale(1), inherited(1);
    for (const int mode : {1, modes % 3, modes / 3 % 3, modes / 9 % 3}) {
      const dvec3 t = randomVector(random, -1, 1), r = randomVector(random, -90, 90),
                  any = randomVector(random, 0.5, 2);
      const dvec3 s = uniform ? dvec3(any.x) : any;
      parent = &file.model("joint", parent)
                    .set("Lcl Translation", t)
                    .set("Lcl Rotation", r)
                    .set("Lcl Scaling", s)
                    .set("InheritType", mode);
      unscaled = unscaled * scaled(scale) * moved(t) * scaled(mode == 1 ? dvec3(1) : 1.0 / scale) * turned(r);
      inherited = mode == 1 ? dvec3(1) : mode == 0 ? scale : inherited;
      scale = s * inherited;
    }
    file.triangle(*parent);
    const ModelData model = file.import();
    EXPECT_TRUE(samePoints(posedPoints(model), triangleUnder(unscaled * scaled(scale)))) << modes;
    EXPECT_TRUE(!uniform || model.nodes.size() == 4) << "a uniform scale needs no more nodes";
  }
}

TEST(FbxNodes, ACompensatedChildKeepsItsSizeWhileItsParentShrinksToNothing) {
  FbxFile file;
  FbxRecord& parent = file.model("parent");
  file.triangle(file.model("child", &parent).set("InheritType", 2).set("Lcl Translation", {4, 0, 0}));
  file.curve(file.layer(file.take("take", 0, 1)), parent, "Lcl Scaling", "X", {{0, 1}, {1, 0}});
  const ModelData model = file.import();
  for (const double time : {0.0, 0.3, 1.0}) {
    EXPECT_TRUE(samePoints(posedPoints(model, time), triangleUnder(moved({4 * (1 - time), 0, 0}))));
  }
}

TEST(FbxNodes, TemplatesGiveDefaultsAndSwitchesAreObeyed) {
  FbxFile file;
  FbxRecord& definition = file.section("Definitions").field("ObjectType", std::string("Model"))["ObjectType"];
  definition.field("PropertyTemplate", std::string("FbxNode"))["PropertyTemplate"]
      .set("Lcl Translation", {0, 5, 0})
      .set("RotationActive", 0);
  file.model("plain").set("PreRotation", {0, 90, 0});
  file.model("own").set("Lcl Translation", {7, 7, 7}).set("Visibility", 0);
  file.model("limited").set("TranslationActive", 1).set("TranslationMaxY", 1).set("TranslationMax", {-1, 2, -1});
  const ModelData model = file.import();
  EXPECT_EQ(model.nodes[0].transform.position, Vec3(0, 5, 0));
  EXPECT_EQ(model.nodes[0].transform.rotation, kNoRotation);
  EXPECT_TRUE(model.nodes[0].visible);
  EXPECT_EQ(model.nodes[1].transform.position, Vec3(7));
  EXPECT_FALSE(model.nodes[1].visible);
  EXPECT_EQ(model.nodes[2].transform.position, Vec3(0, 2, 0));
}

TEST(FbxNodes, InstancesShareAMeshUnlessTheirMaterialsDiffer) {
  FbxFile file;
  const FbxRecord& geometry = file.triangle(file.model("a"));
  file.connect(geometry, &file.model("b"));
  const FbxRecord& painted = file.model("c");
  file.connect(geometry, &painted);
  file.object("Material", "red", "", &painted);
  const ModelData model = file.import();
  EXPECT_EQ(model.nodes[0].mesh, model.nodes[1].mesh);
  EXPECT_EQ(model.meshes.at(model.nodes[2].mesh)[0].material->name, "red");
  EXPECT_EQ(model.meshes.size(), 2u);
}

TEST(FbxNodes, LightsAndCamerasPointOurWay) {
  FbxFile file;
  file.settings().set("UnitScaleFactor", 1).set("AmbientColor", {0.1, 0.2, 0.3});
  const FbxRecord &lamp = file.model("lamp"), &eye = file.model("eye");
  file.model("rider", &eye);
  FbxRecord& spot = file.object("NodeAttribute", "", "Light", &lamp).set("LightType", 2).set("DecayType", 2);
  spot.set("Intensity", 2e6).set("InnerAngle", 20).set("OuterAngle", 60);
  FbxRecord& camera = file.object("NodeAttribute", "", "Camera", &eye).set("ApertureMode", 3).set("FocalLength", 12.7);
  camera.set("FilmHeight", 1).set("NearPlane", 50).set("FarPlane", 900);
  const ModelData model = file.import();

  const ModelLight& light = model.lights.at(nodeNamed(model, "lamp").light);
  EXPECT_THAT(nodeNamed(model, "lamp").transform.rotation * kForward, IsNear(-kUp));
  EXPECT_EQ(light.kind, ModelLight::Kind::Spot);
  EXPECT_THAT(Vec3(light.intensity, light.innerAngle, light.outerAngle),
              IsNear(Vec3(2, radians(10.0f), radians(30.0f))));
  EXPECT_EQ(model.lights.at(nodeNamed(model, "ambient").light).color, (Color{0.1f, 0.2f, 0.3f}));

  const ModelNode& aim = nodeNamed(model, "eye:aim");
  const Lens& lens = model.cameras.at(aim.camera);
  EXPECT_EQ(nodeNamed(model, "eye").transform.rotation, kNoRotation);
  EXPECT_THAT(aim.transform.rotation * kForward, IsNear(kRight));
  EXPECT_THAT(aim.transform.rotation * kUp, IsNear(kUp));
  EXPECT_THAT(Vec3(lens.zoom, lens.nearDistance, lens.farDistance), IsNear(Vec3(kPi / 2, 0.5f, 9)));
  EXPECT_THAT(model.warnings, testing::IsEmpty());
}

}  // namespace
}  // namespace tercet::test
