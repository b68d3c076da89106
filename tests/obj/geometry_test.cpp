#include <fmt/core.h>
#include <tercet/core/random.h>

#include "obj/obj_fixture.h"

namespace tercet::test {
namespace {

using ObjGeometry = ObjFixture;

// Of each triangle, signed by whether it faces along `normal`.
std::vector<float> areasOf(const MeshData& part, Vec3 normal) {
  std::vector<float> areas;
  for (std::size_t i = 0; i < part.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return part.positions[part.indices[i + k]]; };
    areas.push_back(glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), normal) / 2);
  }
  return areas;
}

void expectCovers(const MeshData& part, Vec3 normal, float area) {
  float sum = 0;
  for (const float triangle : areasOf(part, normal)) {
    EXPECT_GE(triangle, -1e-5f);
    sum += triangle;
  }
  EXPECT_NEAR(sum, area, 1e-3f);
}

TEST_F(ObjGeometry, AFaceKeepsItsCornersAndNormalsAndHasVFlipped) {
  const MeshData part = onlyPart(kSquareCorners + "vt 0.25 0.125\nvt 1\nvn 0 0 2\nf 1/1/1 2/2/1 3/1/1 4/1/1\n");
  EXPECT_THAT(part.positions, ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(1, 1, 0), Vec3(0, 1, 0)));
  EXPECT_THAT(part.normals, testing::Each(Vec3(0, 0, 1)));
  EXPECT_THAT(part.uv0[0], isNear(Vec2(0.25f, 0.875f)));
  EXPECT_THAT(part.uv0[1], isNear(Vec2(1, 1)));
  EXPECT_THAT(areasOf(part, {0, 0, 1}), ElementsAre(0.5f, 0.5f));
}

TEST_F(ObjGeometry, ObjectsAndGroupsAreNamedNodesWithAPartForEachMaterial) {
  const detail::ModelData model = read(kSquareCorners + R"(f 1 2 3
g empty
g loose end
f 1 2 3
o Old House
g front door
usemtl oak
f 1 2 3
usemtl brass
f 1 3 4
g roof #2
f 1 2 3
g front door
usemtl oak
f 2 3 4
)");
  std::vector<std::tuple<std::string, int, int>> nodes;
  nodes.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) nodes.emplace_back(node.name, node.parent, node.mesh);
  using Row = std::tuple<std::string, int, int>;
  EXPECT_THAT(nodes, ElementsAre(Row{"model", -1, 0}, Row{"loose end", -1, 1}, Row{"Old House", -1, -1},
                                 Row{"front door", 2, 2}, Row{"roof #2", 2, 3}));
  const std::vector<MeshData>& door = model.meshes[2];
  ASSERT_EQ(door.size(), 2U);
  EXPECT_EQ(door[0].material->name, "oak");
  EXPECT_EQ(door[0].triangleCount(), 2U);
  EXPECT_EQ(door[1].material, model.meshes[3][0].material);
}

TEST_F(ObjGeometry, NegativeIndicesCountBackFromWhereTheyStand) {
  const MeshData part = onlyPart("v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\nv 5 5 5\nf -1 -2 5\nv 7 7 7\n");
  EXPECT_THAT(part.indices, ElementsAre(0, 1, 2, 3, 2, 4));
  EXPECT_EQ(part.positions[3], Vec3(5));
}

TEST_F(ObjGeometry, ConcaveFacesOfAnySizeAndFacingAreCoveredExactly) {
  Random random(7);
  for (int round = 0; round < 60; ++round) {
    const int corners = round == 0 ? 400 : 4 + round % 17;
    const Quat turn =
        glm::angleAxis(random.between(0.0f, 6.0f), glm::normalize(Vec3(random.between(-1.0f, 1.0f), 0.3f, 0.5f)));
    std::vector<float> radii(static_cast<std::size_t>(corners));
    for (float& radius : radii) radius = random.between(0.1f, 1.0f);
    const float step = 2 * kPi / static_cast<float>(corners);
    std::string text, face = "f";
    float area = 0;
    for (std::size_t i = 0; i < radii.size(); ++i) {
      const float angle = step * static_cast<float>(i);
      const Vec3 p = turn * (Vec3(std::cos(angle), std::sin(angle), 0) * radii[i]);
      text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
      face += fmt::format(" {}", i + 1);
      area += radii[i] * radii[(i + 1) % radii.size()] * std::sin(step) / 2;
    }
    const MeshData part = onlyPart(text + face);
    EXPECT_EQ(part.triangleCount(), radii.size() - 2);
    expectCovers(part, turn * Vec3(0, 0, 1), area);
  }
}

TEST_F(ObjGeometry, AFaceMayHaveAHoleOrCornersInALine) {
  const std::string frame =
      "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nv 1 0 0\nv 2 0 0\n";
  expectCovers(onlyPart(frame + "f 1 2 3 4 1 5 6 7 8 5"), {0, 0, 1}, 8);
  EXPECT_THAT(areasOf(onlyPart(frame + "f 1 9 10 2 3 4"), {0, 0, 1}), testing::Each(testing::Gt(0)));
  EXPECT_EQ(onlyPart(frame + "f 1 9 10 2").triangleCount(), 2U);
}

TEST_F(ObjGeometry, SmoothingGroupsShareNormalsOnlyWithinThemselves) {
  const std::string roof = "v 0 1 0\nv 0 1 1\nv 1 0 1\nv -1 0 1\n";
  const MeshData smooth = onlyPart(roof + "s 1\nf 1 2 3\nf 2 1 4\n");
  EXPECT_EQ(smooth.positions.size(), 4U);
  EXPECT_THAT(smooth.normals[0], isNear(0, 1, 0));
  for (const char* second : {"s 2", "s off"}) {
    const MeshData creased = onlyPart(fmt::format("{}s 1\nf 1 2 3\n{}\nf 2 1 4\n", roof, second));
    EXPECT_EQ(creased.positions.size(), 6U);
    EXPECT_THAT(creased.normals[5], isNear(glm::normalize(Vec3(-1, 1, 0))));
  }
  EXPECT_THAT(onlyPart(roof + "f 1 2 3\nf 2 1 4\n").normals, IsEmpty());
}

TEST_F(ObjGeometry, VertexColoursAreSrgbFrom0To1OrTo255) {
  for (const char* orange : {"1 0.50196 0", "255 128 0"}) {
    const MeshData part = onlyPart(fmt::format("v 0 0 0 1\nv 1 0 0 {}\nv 0 1 0\nf 1 2 3\n", orange));
    EXPECT_EQ(part.colors[0], Color{});
    EXPECT_THAT(part.colors[1].rgba(), isNear(Color::srgb(0xff8000).rgba()));
    EXPECT_EQ(part.colors[2], Color{});
  }
}

TEST_F(ObjGeometry, LinesAndPointsAreParts) {
  const detail::ModelData model = read(kSquareCorners + "g wire\nl 1 2 3\np 4 1\ng next\nl 1 -1\n");
  ASSERT_EQ(model.meshes.size(), 2U);
  EXPECT_EQ(model.meshes[0].at(0).topology, Topology::Lines);
  EXPECT_THAT(model.meshes[0][0].indices, ElementsAre(0, 1, 1, 2));
  EXPECT_EQ(model.meshes[0].at(1).topology, Topology::Points);
  EXPECT_THAT(model.meshes[0][1].positions, ElementsAre(Vec3(0, 1, 0), Vec3(0)));
  EXPECT_EQ(onlyPart(kSquareCorners).indices.size(), 4U);
}

TEST_F(ObjGeometry, EveryWayOfSavingTheTextGivesTheSameModel) {
  const std::string clean = "o box\n" + kSquareCorners + "f 1 2 3 4\n";
  std::string utf16 = "\xff\xfe";
  for (const char c : clean) utf16 += {c, '\0'};
  const MeshData expected = onlyPart(clean);
  for (const std::string& text :
       {utf16, "\xef\xbb\xbf" + clean,
        std::string("O box\r\nV 0 0 0\r\nv 1. 0 0\rv +1 10e-1 .0\r\nv 0 1 -0\r\nF 1 2 3 4\x1a"),
        "  o\tbox  # lid\n\n" + kSquareCorners + "f 1 2 \\\n  3\t4# top\n"}) {
    const detail::ModelData model = read(text);
    EXPECT_EQ(model.nodes.at(0).name, "box");
    EXPECT_EQ(model.meshes.at(0).at(0).positions, expected.positions);
    EXPECT_EQ(model.meshes[0][0].indices, expected.indices);
    EXPECT_THAT(model.warnings, IsEmpty());
  }
}

TEST_F(ObjGeometry, AMistakeIsRefusedWithItsLine) {
  const std::pair<std::string, std::string> mistakes[] = {{"v 1 2", "needs 3 numbers"},
                                                          {"v 1,5 2 3", "decimals with a point"},
                                                          {"v nan 0 0", "\"nan\" is not a number"},
                                                          {"vn 1e999 0 0", "too large"},
                                                          {"f 1 2 5", "no vertex 5; the file has 4"},
                                                          {"f 0 1 2", "no vertex 0"},
                                                          {"f 1 2 -5", "reaches back"},
                                                          {"f 1/1 2/1 3/1", "no texture coordinate 1"},
                                                          {"f 1//1 2//1 3//1", "no normal 1"},
                                                          {"f 1 2 4294967299", "is not a corner"},
                                                          {"l 1 x", "is not a corner"},
                                                          {std::string("f 1 2\0 3", 8), "zero byte"},
                                                          {"o " + std::string(2000, 'a'), "longer than 1024"}};
  for (const auto& [line, cause] : mistakes) {
    const auto model =
        detail::importModel(folder.write("bad.obj", fmt::format("{}# note\n{}\nf 1 2 3\n", kSquareCorners, line)));
    ASSERT_FALSE(model) << line;
    EXPECT_THAT(model.error().message(), testing::AllOf(HasSubstr("bad.obj:6: "), HasSubstr(cause)));
  }
  EXPECT_THAT(detail::importModel(folder.write("a.obj", "<html>")).error().cause, HasSubstr("no vertices"));
}

TEST_F(ObjGeometry, WhatIsNotReadIsNamed) {
  const std::string surface = kSquareCorners + "cstype bspline\ndeg 1 1\nsurf 0 1 0 1 1 2 3 4\nend\n";
  EXPECT_THAT(read(surface + "f 1 2 3\ncall other.obj\nf 1 2\n").warnings,
              ElementsAre(HasSubstr("NURBS"), HasSubstr("line 10: \"call\""), HasSubstr("line 11: \"f\" has fewer")));
  EXPECT_THAT(detail::importModel(folder.write("a.obj", surface)).error().cause, HasSubstr("only free-form"));
  EXPECT_THAT(read("# This file uses centimeters as units\n" + kSquareCorners + "f 1 2 3").warnings,
              ElementsAre(HasSubstr("centimeters")));
}

TEST_F(ObjGeometry, AFilePastALimitIsRefusedAtThatLine) {
  std::string text;
  for (int i = 0; i < 1001; ++i) text += fmt::format("mtllib {}.mtl\n", i);
  EXPECT_THAT(detail::importModel(folder.write("a.obj", text)).error().message(),
              HasSubstr("a.obj:1001: is over the limit of 1000 material libraries"));
}

}  // namespace
}  // namespace tercet::test
