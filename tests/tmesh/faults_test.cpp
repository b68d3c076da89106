#include <gmock/gmock.h>

#include <limits>

#include "assets/model_faults.h"
#include "assets/tmesh/tmesh.h"
#include "tmesh/sample_models.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using testing::HasSubstr;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

// Both as an importer's result and by way of a file.
template <class Spoil>
void expectFault(const char* words, const Spoil& spoil) {
  ModelData model = modelWithEverything();
  if constexpr (std::is_invocable_v<Spoil, MeshData&>) {
    spoil(model.meshes[0][0]);
  } else {
    spoil(model);
  }
  EXPECT_THAT(detail::faultIn(model), HasSubstr(words));
  const Result<ModelData> read = detail::readTmesh(detail::encodeTmesh(model), "");
  EXPECT_THAT(read ? "accepted" : read.error().cause, HasSubstr(words));
}

TEST(ModelFaults, AreFoundInParts) {
  EXPECT_EQ(detail::faultIn(modelWithEverything()), "");
  expectFault("3 normals", [](MeshData& p) { p.normals.pop_back(); });
  expectFault("3 dualQuaternion", [](MeshData& p) { p.dualQuaternion.pop_back(); });
  expectFault("morph target of 3", [](MeshData& p) { p.morphTargets[0].tangents.pop_back(); });
  expectFault("cannot share equally", [](MeshData& p) { p.jointWeights.pop_back(); });
  expectFault("the index 4294967295", [](MeshData& p) { p.indices[5] = ~0u; });
  expectFault("the index 4", [](MeshData& p) { p.detailLevels[0].indices[0] = 4; });
  expectFault("not a multiple of 3", [](MeshData& p) { p.indices.pop_back(); });
  expectFault("a normal that is NaN", [](MeshData& p) { p.normals[3].z = kNan; });
  expectFault("a tangent that is NaN", [](MeshData& p) { p.tangents[3].w = kNan; });
  expectFault("coordinate that is NaN", [](MeshData& p) { p.uv1[0].x = kNan; });
  expectFault("a colour that is NaN", [](MeshData& p) { p.colors[1].a = kNan; });
  expectFault("offset that is NaN", [](MeshData& p) { p.morphTargets[0].normals[1].y = kNan; });
  expectFault("at vertex 2", [](MeshData& p) { std::swap(p.jointWeights[4], p.jointWeights[5]); });
  expectFault("at vertex 0", [](MeshData& p) { p.jointWeights[0].weight = 0.5f; });
  expectFault("from 0 to 1", [](MeshData& p) { p.dualQuaternion[0] = kNan; });
  expectFault("list of triangles", [](MeshData& p) { p.detailLevels[0].indices.clear(); });
  expectFault("do not rise", [](MeshData& p) { p.detailLevels.push_back({{0, 1, 2}, 0.1f}); });
  expectFault("material that has a number",
              [](MeshData& p) { p.material = std::make_shared<Material>(Material{.roughness = kNan}); });
  expectFault("UV set 2",
              [](MeshData& p) { p.material = std::make_shared<Material>(Material{.colorMap = {.uvSet = 2}}); });
}

TEST(ModelFaults, AreFoundBetweenNodesMeshesAndSkins) {
  expectFault("different numbers of morph", [](ModelData& m) { m.meshes[1][1].morphTargets.resize(1); });
  expectFault("not an earlier node", [](ModelData& m) { m.nodes[1].parent = 1; });
  for (int ModelNode::*index : {&ModelNode::mesh, &ModelNode::skin, &ModelNode::light, &ModelNode::camera}) {
    for (const int value : {-2, 3}) expectFault("out of range", [&](ModelData& m) { m.nodes[2].*index = value; });
  }
  expectFault("node 2 has a transform", [](ModelData& m) { m.nodes[2].transform.scale = Vec3(3e38f); });
  expectFault("length is not 1", [](ModelData& m) { m.nodes[2].transform.rotation.w = 0; });
  expectFault("1 morph weights for 2", [](ModelData& m) { m.nodes[0].morphWeights.pop_back(); });
  expectFault("no mesh with joint weights", [](ModelData& m) { m.nodes[3].skin = 0; });
  expectFault("uses joint 2", [](MeshData& p) { p.jointWeights[1].joint = 2; });
  expectFault("1 inverse bind", [](ModelData& m) { m.skins[0].inverseBinds.pop_back(); });
  expectFault("the joint 4", [](ModelData& m) { m.skins[0].joints[0] = 4; });
  expectFault("extras for 3", [](ModelData& m) { m.nodeExtras.pop_back(); });
  expectFault("inner angle", [](ModelData& m) { m.lights[0].innerAngle = 1; });
  expectFault("camera 0", [](ModelData& m) { m.cameras[0].nearDistance = 0; });
  expectFault("30000000 vertices", [](ModelData& m) {
    m = modelOf({{.positions = std::vector(30'000, Vec3(0))}});
    m.nodes.resize(1001, {.mesh = 0});
  });
}

TEST(ModelFaults, AreFoundInClips) {
  expectFault("no earlier an end", [](ModelData& m) { m.animations[0].end = 0; });
  expectFault("no such node", [](ModelData& m) { m.animations[0].tracks[0].node = -1; });
  expectFault("out of order", [](ModelData& m) { m.animations[0].tracks[0].times[0] = 3; });
  expectFault("NaN", [](ModelData& m) { m.animations[0].tracks[0].values[0] = kNan; });
  expectFault("23 values", [](ModelData& m) { m.animations[0].tracks[2].values.pop_back(); });
  expectFault("length is not 1", [](ModelData& m) { m.animations[0].tracks[2].values[7] = 0; });
  expectFault("that it lacks", [](ModelData& m) { m.animations[0].tracks[3].node = 3; });
}

}  // namespace
}  // namespace tercet::test
