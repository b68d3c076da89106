#include <cmath>

#include "fbx/fbx_file.h"

namespace tercet::test {
namespace {

// Two quads that meet at a right angle along the edge from point 1 to point 2.
class FbxGeometry : public testing::Test {
 protected:
  MeshData part() const { return file.import().meshes.at(0).at(0); }

  FbxFile file;
  FbxRecord& node = file.model("fold");
  FbxRecord& geometry =
      file.mesh(node, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, -1, 1, 1, -1}, {{0, 1, 2, 3}, {1, 4, 5, 2}});
};

TEST_F(FbxGeometry, EveryMappingAndReferenceGivesEachCornerItsValue) {
  const std::pair<const char*, Numbers> cases[] = {{"ByPolygonVertex", {0, 1, 2, 3, 4, 5, 6, 7}},
                                                   {"ByVertice", {0, 1, 2, 3, 1, 4, 5, 2}},
                                                   {"ByPolygon", {0, 0, 0, 0, 1, 1, 1, 1}},
                                                   {"AllSame", {0, 0, 0, 0, 0, 0, 0, 0}}};
  const std::vector<FbxRecord> bare = geometry.children;
  const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {1, 0, 0}, {1, 0, -1}, {1, 1, -1}, {1, 1, 0}};
  const Numbers uv{0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0};
  for (const auto& [mapping, slots] : cases) {
    geometry.children = bare;
    geometry.layer("UV", "UV", mapping, uv);
    geometry.layer("UV", "UV", mapping, uv, "UVIndex", {7, 6, 5, 4, 3, 2, 1, 0});
    const MeshData made = part();
    ASSERT_EQ(made.indices.size(), 12u);
    for (std::size_t i = 0; i < 12; ++i) {
      const std::uint32_t vertex = made.indices[i];
      const double slot = slots.at(std::find(corners + i / 6 * 4, corners + 8, made.positions[vertex]) - corners);
      EXPECT_EQ(made.uv0[vertex], Vec2(slot, 1)) << mapping;
      EXPECT_EQ(made.uv1[vertex], Vec2(7 - slot, 1)) << mapping;
    }
  }
}

TEST_F(FbxGeometry, CornersThatAgreeShareAVertex) {
  geometry.layer("Color", "Colors", "ByPolygonVertex", {1, 0.5, 0, 0.25}, "ColorIndex", Numbers(8, 0));
  EXPECT_THAT(part().colors, testing::AllOf(testing::SizeIs(6), testing::Each(Color{1, 0.5f, 0, 0.25f})));
}

TEST_F(FbxGeometry, SmoothingGroupsAndHardEdgesMakeNormals) {
  const Vec3 between = glm::normalize(Vec3(1, 0, 1));
  EXPECT_THAT(part().normals, testing::IsEmpty());
  geometry.field("Edges", FbxArray{'i', {0, 1, 2, 3, 4, 5, 6}});
  const std::tuple<const char*, Numbers, bool> cases[] = {{"ByPolygon", {3, 6}, true},
                                                          {"ByPolygon", {1, 2}, false},
                                                          {"ByEdge", {0, 1, 0, 0, 0, 0, 0}, true},
                                                          {"ByEdge", {1, 0, 1, 1, 1, 1, 1}, false}};
  for (const auto& [mapping, values, smooth] : cases) {
    geometry.layer("Smoothing", "Smoothing", mapping, values);
    EXPECT_EQ(part().normals.size(), smooth ? 6u : 8u);
    EXPECT_THAT(part().normals.at(1), IsNear(smooth ? between : Vec3(0, 0, 1)));
    geometry.children.pop_back();
  }
}

TEST_F(FbxGeometry, TangentsTakeTheirSignFromTheBinormals) {
  geometry.layer("Normal", "Normals", "ByPolygon", {0, 0, 1, 1, 0, 0});
  geometry.layer("Tangent", "Tangents", "ByPolygon", {2, 0, 0, 0, 0, 1});
  geometry.layer("Binormal", "Binormals", "AllSame", {0, 1, 0});
  EXPECT_EQ(part().tangents.front(), Vec4(1, 0, 0, 1));
  EXPECT_EQ(part().tangents.back(), Vec4(0, 0, 1, -1));
}

TEST_F(FbxGeometry, BrokenLayersAreMendedAndNamed) {
  geometry.layer("Normal", "Normals", "ByPolygon", {NAN, 0, 0});
  geometry.layer("UV", "UV", "ByPolygon", {0.5, 0.5}, "UVIndex", {-1, 9});
  EXPECT_EQ(part().normals.front(), Vec3(0, 0, 1));
  EXPECT_EQ(part().normals.back(), kRight);
  EXPECT_THAT(file.import().warnings,
              testing::AllOf(Mentions("\"fold\" has NaN"), Mentions("too few Normals"), Mentions("beyond its UV")));
}

TEST_F(FbxGeometry, EachMaterialGetsAPart) {
  for (const char* name : {"a", "unused", "c"}) file.object("Material", name, "", &node);
  geometry.layer("Material", "Materials", "ByPolygon", {2, 0});
  const std::vector<MeshData> parts = file.import().meshes.at(0);
  ASSERT_EQ(parts.size(), 2u);
  EXPECT_EQ(parts[0].material->name, "a");
  EXPECT_EQ(parts[1].material->name, "c");
  EXPECT_TRUE(samePoints(parts[1].positions, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
}

TEST(FbxPolygons, AConcaveOneIsCoveredOnceFromAnyFirstCorner) {
  std::vector<int> outline{0, 1, 2, 3, 4, 5, 6, 7};
  for (int first = 0; first < 8; ++first) {
    FbxFile file;
    file.mesh(file.model("u"), {0, 0, 0, 3, 0, 0, 3, 3, 0, 2, 3, 0, 2, 1, 0, 1, 1, 0, 1, 3, 0, 0, 3, 0}, {outline});
    const MeshData part = file.import().meshes[0][0];
    float area = 0;
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
      const Vec3 a = part.positions[part.indices[i]];
      const float twice =
          glm::cross(part.positions[part.indices[i + 1]] - a, part.positions[part.indices[i + 2]] - a).z;
      EXPECT_GE(twice, 0);
      area += twice / 2;
    }
    EXPECT_EQ(area, 7);
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
  }
}

}  // namespace
}  // namespace tercet::test
