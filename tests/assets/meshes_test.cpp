#include <tercet/assets/asset_root.h>
#include <tercet/assets/mesh_manager.h>

#include "assets/model_data.h"
#include "support/near.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

// Holds each triangle to face the way that its normals do, and returns the volume that they enclose.
float checkedVolume(const MeshData& part) {
  float volume = 0;
  for (std::size_t i = 0; i < part.indices.size(); i += 3) {
    const auto corners = std::span(part.indices).subspan(i, 3);
    const Vec3 a = part.positions[corners[0]], b = part.positions[corners[1]], c = part.positions[corners[2]];
    for (const std::uint32_t corner : corners) {
      EXPECT_GT(glm::dot(glm::cross(b - a, c - a), part.normals[corner]), 0) << "triangle " << i / 3;
      EXPECT_NEAR(glm::length(part.normals[corner]), 1, 1e-5);
    }
    volume += glm::dot(a, glm::cross(b, c)) / 6;
  }
  return volume;
}

// Whether every edge is met by one that runs the other way.
bool closed(const MeshData& part) {
  std::multiset<std::array<float, 6>> forwards, backwards;
  for (std::size_t i = 0; i < part.indices.size(); ++i) {
    const Vec3 a = part.positions[part.indices[i]], b = part.positions[part.indices[i % 3 == 2 ? i - 2 : i + 1]];
    forwards.insert({a.x, a.y, a.z, b.x, b.y, b.z});
    backwards.insert({b.x, b.y, b.z, a.x, a.y, a.z});
  }
  return forwards == backwards;
}

class Meshes : public testing::Test {
 protected:
  ModelPtr modelOf(std::vector<MeshData> parts, std::vector<ModelNode> nodes) {
    imported.meshes = {std::move(parts)};
    imported.nodes = std::move(nodes);
    folder.write("model", "");
    return meshes.tryLoadModel("model").value();
  }

  const std::vector<Vec3> triangle{Vec3(0), kRight, kUp};
  ScratchFolder folder;
  AssetRoot root{folder.path()};
  detail::ModelData imported;
  MeshManager meshes{root, [this](const std::filesystem::path&) { return imported; }};
};

TEST_F(Meshes, SolidsAreClosedFaceOutwardsAndHaveTheirSize) {
  const std::tuple<MeshPtr, Vec3, float> solids[] = {{meshes.box({1, 2, 3}), {1, 2, 3}, 6},
                                                     {meshes.sphere(2), Vec3(4), kPi * 32 / 3},
                                                     {meshes.cylinder(2, 3), {4, 3, 4}, kPi * 12},
                                                     {meshes.capsule(1, 5), {2, 5, 2}, kPi * 13 / 3}};
  for (const auto& [mesh, size, volume] : solids) {
    EXPECT_TRUE(closed(mesh->parts()[0]));
    EXPECT_NEAR(checkedVolume(mesh->parts()[0]), volume, volume * 0.02f);
    EXPECT_THAT(mesh->bounds().min, isNear(size * -0.5f));
    EXPECT_THAT(mesh->bounds().max, isNear(size * 0.5f));
  }
  EXPECT_EQ(meshes.box()->triangleCount(), 12U);
  EXPECT_FLOAT_EQ(meshes.box({2, 4, 4})->radius(), 3);
}

TEST_F(Meshes, RoundShapesAreClosedWithFewOrOddSegments) {
  for (const int segments : {3, 4, 5, 7}) {
    for (const MeshPtr& mesh :
         {meshes.sphere(1, segments), meshes.cylinder(1, 1, segments), meshes.capsule(1, 3, segments)}) {
      EXPECT_TRUE(closed(mesh->parts()[0])) << segments;
      EXPECT_GT(checkedVolume(mesh->parts()[0]), 0) << segments;
    }
  }
}

TEST_F(Meshes, APlaneFacesUp) {
  const MeshPtr plane = meshes.plane({2, 6});
  EXPECT_EQ(plane->bounds(), (Aabb{{-1, 0, -3}, {1, 0, 3}}));
  EXPECT_EQ(plane->triangleCount(), 2U);
  EXPECT_THAT(plane->parts()[0].normals, testing::Each(kUp));
  EXPECT_EQ(checkedVolume(plane->parts()[0]), 0);
}

TEST_F(Meshes, AShapeWithNoAreaIsOneEmptyTriangle) {
  for (const MeshPtr& mesh : {meshes.plane({0, 1}), meshes.box(Vec3(0)), meshes.sphere(0, 6), meshes.cylinder(0)}) {
    EXPECT_THAT(mesh->parts()[0].indices, testing::ElementsAre(0, 0, 0));
  }
}

TEST_F(Meshes, EqualMeasurementsGiveOneShapeForAsLongAsItIsHeld) {
  MeshPtr box = meshes.box();
  EXPECT_EQ(meshes.box(), box);
  EXPECT_NE(meshes.box({1, 1, 2}), box);
  const std::weak_ptr<const BaseMesh> watched = std::exchange(box, nullptr);
  EXPECT_TRUE(watched.expired());
}

TEST_F(Meshes, ImpossibleShapesStopTheProgram) {
  EXPECT_DEATH(meshes.box({1, -1, 1}), "cannot measure -1");
  EXPECT_DEATH(meshes.sphere(NAN), "cannot measure nan");
  EXPECT_DEATH(meshes.cylinder(1, 1, 2), "from 3 to 1024 segments");
}

TEST_F(Meshes, AWholeModelIsMadeFromItsContents) {
  ModelContents contents{.name = "mast",
                         .meshes = {{MeshData{.positions = triangle}}},
                         .nodes = {{.mesh = 0}, {.parent = 0, .mesh = 0, .transform = {.position = kUp}}}};
  const ModelPtr model = meshes.createModel(contents);
  EXPECT_EQ(model->name(), "mast");
  EXPECT_EQ(model->bounds(), (Aabb{Vec3(0), {1, 2, 0}}));
  contents.nodes[1].mesh = 1;
  EXPECT_DEATH(meshes.createModel(contents), "a model given to the MeshManager is wrong");
}

TEST_F(Meshes, AreMadeFromArrays) {
  const MeshPtr mesh = meshes.createParts(
      {{.positions = triangle}, {.positions = triangle, .uv0 = std::vector<Vec2>(3), .topology = Topology::Points}},
      {{"glow", Vec4(2)}});
  EXPECT_EQ(mesh->vertexCount(), 6U);
  EXPECT_EQ(mesh->triangleCount(), 1U);
  EXPECT_TRUE(mesh->layout().has(VertexAttribute::Uv0));
  EXPECT_FALSE(mesh->layout().has(VertexAttribute::Normal));
  EXPECT_EQ(mesh->variables().at("glow"), Vec4(2));
}

TEST_F(Meshes, ArraysThatDisagreeStopTheProgram) {
  EXPECT_DEATH(meshes.create({.positions = triangle, .normals = {kUp}}), "3 positions but 1 normals");
  EXPECT_DEATH(meshes.create({.positions = triangle, .indices = {0, 1, 3}}), "index 3 but only 3");
  EXPECT_DEATH(meshes.create({.positions = triangle, .topology = Topology::Lines}), "not a multiple of 2");
  EXPECT_DEATH(meshes.create({.positions = {Vec3(0), kUp, Vec3(INFINITY)}}), "NaN or infinite");
}

TEST_F(Meshes, MergingKeepsMirroredNodesFacingOutwards) {
  MeshData box = meshes.box()->parts()[0];
  box.tangents.assign(box.positions.size(), Vec4(kRight, 1));
  const ModelPtr model = modelOf({box}, {{.mesh = 0, .transform = {.position = {10, 0, 0}}},
                                         {.parent = 0, .mesh = 0, .transform = {kUp, kNoRotation, {-2, 3, 1}}}});
  const MeshPtr merged = model->merged();
  ASSERT_EQ(merged->parts().size(), 1U);
  EXPECT_NEAR(checkedVolume(merged->parts()[0]), 1 + 6, 1e-3);
  EXPECT_EQ(merged->parts()[0].tangents.back(), Vec4(-kRight, -1));
  EXPECT_EQ(merged->bounds(), (Aabb{{9, -0.5f, -0.5f}, {11, 2.5f, 0.5f}}));
  EXPECT_EQ(model->bounds(), merged->bounds());
  EXPECT_EQ(model->triangleCount(), 24U);
  EXPECT_EQ(model->merged(), merged);
}

TEST_F(Meshes, MergingKeepsNormalsSquareToAStretchedSurface) {
  const MeshData slope{.positions = {kRight, kUp, kUp - kForward}, .normals = std::vector(3, Vec3(1, 1, 0))};
  const MeshPtr merged = modelOf({slope}, {{.mesh = 0, .transform = {.scale = {3, 4, 1}}}})->merged();
  EXPECT_THAT(merged->parts()[0].normals[0], isNear(0.8f, 0.6f, 0));
}

TEST_F(Meshes, MergingGivesOnePartForEachMaterial) {
  const MeshData plain{.positions = triangle}, other{.positions = triangle, .material = std::make_shared<Material>()};
  const MeshPtr merged = modelOf({plain, other}, {{.mesh = 0}, {.mesh = 0}})->merged();
  ASSERT_EQ(merged->parts().size(), 2U);
  EXPECT_EQ(merged->parts()[1].material, other.material);
  EXPECT_THAT(merged->parts()[1].indices, testing::ElementsAre(0, 1, 2, 3, 4, 5));
}

}  // namespace
}  // namespace tercet::test
