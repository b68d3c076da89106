#include <fmt/core.h>
#include <gmock/gmock.h>

#include "import/gltf_file.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Indices = std::vector<std::uint32_t>;

bool near(Vec3 a, Vec3 b) { return glm::distance(a, b) < 1e-5f; }

std::vector<std::string> tree(const ModelData& model) {
  std::vector<std::string> nodes;
  nodes.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) nodes.push_back(fmt::format("{}<{}", node.name, node.parent));
  return nodes;
}

TEST(GltfGeometry, LeavesAbsentWhatTheFileLacks) {
  const ModelData model = GltfFile().model();
  const MeshData& part = model.meshes.at(0).at(0);
  EXPECT_THAT(part.positions, ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0)));
  EXPECT_TRUE(part.normals.empty() && part.uv0.empty() && part.colors.empty() && part.indices.empty());
  EXPECT_EQ(part.material, nullptr);
  EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(GltfGeometry, ReadsEveryAttribute) {
  GltfFile file;
  file.addFloats("VEC3", 3, {0, 0, 1, 0, 0, 1, 0, 1, 0});
  file.addFloats("VEC4", 3, {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, -1});
  file.addFloats("VEC2", 3, {0, 0, 0, 0, 0.25f, 2});
  file.addData(bytesOf<std::uint16_t>({0, 0, 0, 0, 65535, 13107}), kUnsignedShort, "VEC2", 3, true);
  file.addData(bytesOf<std::uint8_t>({0, 0, 0, 0, 0, 0, 255, 51, 0}), kUnsignedByte, "VEC3", 3, true);
  file.setPrimitive("'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_0':3,'TEXCOORD_1':4,'COLOR_0':5}");
  const MeshData part = file.part();
  EXPECT_EQ(part.normals.at(2), Vec3(0, 1, 0));
  EXPECT_EQ(part.tangents.at(2), Vec4(1, 0, 0, -1));
  EXPECT_EQ(part.uv0.at(2), Vec2(0.25f, 2));
  EXPECT_EQ(part.uv1.at(2), Vec2(1, 0.2f));
  EXPECT_EQ(part.colors.at(2), (Color{1, 0.2f, 0, 1}));
}

TEST(GltfGeometry, ReadsInterleavedQuantisedVertices) {
  GltfFile file;
  file.addView(bytesOf<std::int16_t>({1, -2, 3, -32768, 0, 0, 400, 5, -6, 0, 32767, 0}), "'byteStride':12");
  file.addAccessor("'bufferView':1,'componentType':5122,'type':'VEC3','count':2");
  file.addAccessor("'bufferView':1,'byteOffset':6,'componentType':5122,'normalized':true,'type':'VEC3','count':2");
  file.set("extensionsRequired", "['KHR_mesh_quantization']");
  const MeshData part = file.setPrimitive("'attributes':{'POSITION':1,'NORMAL':2},'mode':1").part();
  EXPECT_THAT(part.positions, ElementsAre(Vec3(1, -2, 3), Vec3(400, 5, -6)));
  EXPECT_THAT(part.normals, ElementsAre(Vec3(-1, 0, 0), Vec3(0, 1, 0)));
}

TEST(GltfGeometry, SparseValuesReplaceStoredOnesOrZeros) {
  GltfFile file;
  file.addView(bytesOf<std::uint8_t>({2}));
  file.addView(bytesOf<float>({7, 8, 9}));
  const std::string sparse = "'count':3,'sparse':{'count':1,'indices':{'bufferView':1,'componentType':5121},'values':";
  file.addAccessor("'bufferView':0,'componentType':5126,'type':'VEC3'," + sparse + "{'bufferView':2}}");
  file.addAccessor("'componentType':5126,'type':'VEC3'," + sparse + "{'bufferView':2}}");
  file.addAccessor("'componentType':5121,'type':'SCALAR'," + sparse + "{'bufferView':1}}");
  EXPECT_THAT(file.setPrimitive("'attributes':{'POSITION':1}").part().positions,
              ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(7, 8, 9)));
  const MeshData part = file.setPrimitive("'attributes':{'POSITION':2},'indices':3").part();
  EXPECT_THAT(part.positions, ElementsAre(Vec3(0), Vec3(0), Vec3(7, 8, 9)));
  EXPECT_EQ(part.indices, (Indices{0, 0, 2}));
}

TEST(GltfGeometry, TurnsEveryModeIntoAList) {
  GltfFile file;
  file.addFloats("VEC3", 4, std::vector<float>(12));
  file.addData(bytesOf<std::uint32_t>({3, 2, 1, 0}), kUnsignedInt, "SCALAR", 4);
  const std::pair<Topology, Indices> expected[] = {{Topology::Points, {3, 2, 1, 0}},
                                                   {Topology::Lines, {3, 2, 1, 0}},
                                                   {Topology::Lines, {3, 2, 2, 1, 1, 0, 0, 3}},
                                                   {Topology::Lines, {3, 2, 2, 1, 1, 0}},
                                                   {Topology::Triangles, {3, 2, 1}},
                                                   {Topology::Triangles, {3, 2, 1, 2, 0, 1}},
                                                   {Topology::Triangles, {2, 1, 3, 1, 0, 3}}};
  for (int mode = 0; mode < 7; ++mode) {
    const MeshData part =
        file.setPrimitive(fmt::format("'attributes':{{'POSITION':1}},'indices':2,'mode':{}", mode)).part();
    EXPECT_EQ(std::pair(part.topology, part.indices), expected[mode]) << "mode " << mode;
  }
  EXPECT_EQ(file.setPrimitive("'attributes':{'POSITION':1},'mode':5").part().indices, (Indices{0, 1, 2, 1, 3, 2}));
  EXPECT_THAT(file.setPrimitive("'attributes':{'POSITION':1}").model().warnings, ElementsAre(HasSubstr("incomplete")));
}

TEST(GltfGeometry, LeavesOutAPrimitiveWithNothingToDraw) {
  const ModelData model = GltfFile().setPrimitive("'attributes':{'NORMAL':0}").model();
  EXPECT_EQ(model.nodes.at(0).mesh, -1);
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("no POSITION"), HasSubstr("no mesh")));
}

TEST(GltfNodes, ComeNamedAndParentsFirstFromTheDefaultScene) {
  GltfFile file;
  file.set("meshes", "[{'name':'hull','primitives':[{'attributes':{'POSITION':0}}]}]");
  file.set("nodes", "[{'mesh':0},{'name':'gun','mesh':0},{'name':null,'children':[1,0]},{'name':'spare'}]");
  EXPECT_THAT(tree(file.model()), ElementsAre("node2<-1", "gun<0", "hull<0", "spare<-1"));
  EXPECT_EQ(file.model().meshes.size(), 1u);
  EXPECT_THAT(tree(file.set("scenes", "[{'nodes':[3]},{'nodes':[2]}]").model()), ElementsAre("spare<-1"));
  EXPECT_THAT(tree(file.set("scene", "1.0").model()), ElementsAre("node2<-1", "gun<0", "hull<0"));
}

TEST(GltfNodes, AMatrixAndItsPartsAgree) {
  GltfFile file;
  file.set("nodes",
           "[{'mesh':0,'translation':[1,2,3],'rotation':[0,0,0.7071,0.7071],'scale':[2,3,4]},"
           "{'matrix':[0,2,0,0, -3,0,0,0, 0,0,4,0, 1,2,3,1]}]");
  const ModelData model = file.model();
  ASSERT_EQ(model.nodes.size(), 2u);
  for (const ModelNode& node : model.nodes) EXPECT_PRED2(near, Vec3(node.transform.matrix() * Vec4(1)), Vec3(-2, 4, 7));
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_THAT(file.set("nodes", "[{'mesh':0,'matrix':[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]").model().warnings,
              ElementsAre(HasSubstr("shear")));
}

TEST(GltfNodes, MayFormAVeryLongChain) {
  constexpr int kLength = 100'000;
  std::string nodes = "[";
  for (int i = 1; i < kLength; ++i) nodes += fmt::format("{{'children':[{}]}},", i);
  EXPECT_EQ(GltfFile().set("nodes", nodes + "{'mesh':0}]").model().nodes.back().parent, kLength - 2);
}

}  // namespace
}  // namespace tercet::test
