#include "obj/obj_fixture.h"

namespace tercet::test {
namespace {

class ObjMaterial : public ObjFixture {
 protected:
  Material materialOf(const std::string& statements, const std::string& header = "") {
    folder.write("my paints.mtl", header + "newmtl Material #25\n" + statements);
    model = read("mtllib my paints.mtl\n" + kSquareCorners + "usemtl Material #25\nf 1 2 3\n");
    return *model.meshes.at(0).at(0).material;
  }

  detail::ModelData model;
};

TEST_F(ObjMaterial, PhongValuesBecomeMetalAndRoughness) {
  const Material paint =
      materialOf("Ka 1 1 1\r\nKd 0.5 0.25 1\r\nKs 0.25\r\nKe 4 0 0\r\nNs 30\r\nd 0.75\r\nTr 0.5\r\nNi 1\r\n");
  EXPECT_EQ(paint.name, "Material #25");
  EXPECT_THAT(paint.color.rgba(), isNear(Vec4(0.5f, 0.25f, 1, 0.75f)));
  EXPECT_EQ(paint.alphaMode, AlphaMode::Blend);
  EXPECT_EQ(paint.emissive, (Color{4, 0, 0}));
  EXPECT_FLOAT_EQ(paint.roughness, 0.5f);
  EXPECT_FLOAT_EQ(paint.specular, 0.5f);
  EXPECT_EQ(paint.metallic, 0);
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_FLOAT_EQ(materialOf("Tr 0.25").color.a, 0.75f);
  EXPECT_TRUE(materialOf("illum 0").unlit);
  EXPECT_EQ(materialOf("illum 1\nKs 1 1 1").specular, 0);
}

TEST_F(ObjMaterial, PbrValuesWinAndBlendersOwnComeBack) {
  const Material pbr = materialOf("Ns 900\nPr 0.7\nPm 0.4\n");
  EXPECT_FLOAT_EQ(pbr.roughness, 0.7f);
  EXPECT_FLOAT_EQ(pbr.metallic, 0.4f);
  const Material blender = materialOf("Ns 250\nKa 0.9 0.9 0.9\nillum 3\n", "# Blender 3.4.1 MTL File: 'None'\n");
  EXPECT_FLOAT_EQ(blender.roughness, 0.5f);
  EXPECT_FLOAT_EQ(blender.metallic, 0.9f);
}

TEST_F(ObjMaterial, AMapKeepsItsOptionsOnEitherSideOfANameWithSpaces) {
  writePng("Old Wood.png", {1, 1, {{10, 20, 30}}});
  for (const char* line : {"map_Kd -s 2 4 -o 0.5 0.25 0 -clamp on C:\\art\\old wood.PNG",
                           "MAP_KD \"Old Wood.png\" -o 0.5 0.25 -cc off -s 2 4 1 -clamp on"}) {
    const Material wood = materialOf(std::string("Kd 0 0 0\n") + line);
    EXPECT_EQ(wood.color, Color{});
    EXPECT_EQ(wood.colorMap.image->at(0, 0), (Pixel{10, 20, 30}));
    EXPECT_EQ(wood.colorMap.sampling.wrapV, Wrap::Clamp);
    // The file's (1, 0.5) goes to (2.5, 2.25); both have V flipped here.
    EXPECT_THAT(Vec2(1, 0.5f) * wood.colorMap.scale + wood.colorMap.offset, isNear(Vec2(2.5f, -1.25f)));
    EXPECT_THAT(model.warnings, IsEmpty());
    EXPECT_EQ(model.linkedFiles.size(), 2U);
  }
}

TEST_F(ObjMaterial, SeparateMapsArePackedAsAMaterialNeedsThem) {
  writePng("color.png", {1, 1, {{10, 20, 30}}});
  writePng("holes.png", {2, 1, {{0, 0, 0}, {255, 255, 255}}});
  writePng("grey.png", {1, 1, {{100, 100, 100}}});
  const Material leaf =
      materialOf("map_Kd color.png\nmap_d holes.png\nmap_Pr grey.png\nmap_Pm -imfchan g color.png\nmap_Ke grey.png");
  EXPECT_THAT(leaf.colorMap.image->pixels, ElementsAre(Pixel{10, 20, 30, 0}, Pixel{10, 20, 30, 255}));
  EXPECT_EQ(leaf.alphaMode, AlphaMode::Mask);
  EXPECT_EQ(leaf.metalRoughMap.image->at(0, 0), (Pixel{255, 100, 20}));
  EXPECT_EQ(leaf.roughness * leaf.metallic, 1);
  EXPECT_EQ(leaf.emissive, Color{});

  const Material glass = materialOf("map_d grey.png\nmap_Ns grey.png");
  EXPECT_EQ(glass.colorMap.image->at(0, 0), (Pixel{255, 255, 255, 100}));
  EXPECT_EQ(glass.alphaMode, AlphaMode::Blend);
  EXPECT_EQ(glass.metalRoughMap.image->at(0, 0).g, 155);
}

TEST_F(ObjMaterial, ABumpMapMayHoldNormalsOrHeights) {
  writePng("normals.png", {1, 1, {{140, 120, 250}}});
  const Material dented = materialOf("map_Bump -bm 0.5 normals.png");
  EXPECT_EQ(dented.normalMap.image->at(0, 0), (Pixel{140, 120, 250}));
  EXPECT_EQ(dented.normalScale, 0.5f);

  Image slope{16, 16};  // rises to the right and to the bottom, so it faces left and up
  for (int i = 0; i < 256; ++i) {
    const auto height = static_cast<std::uint8_t>((i % 16 + i / 16) * 8);
    slope.pixels.push_back({height, height, height});
  }
  writePng("slope.png", slope);
  const Pixel normal = materialOf("bump -mm 0 20 slope.png").normalMap.image->at(8, 8);
  EXPECT_LT(normal.r, 120);
  EXPECT_GT(normal.g, 135);
}

TEST_F(ObjMaterial, MistakesAreWarnedOfAndTheRestIsKept) {
  const Material paint = materialOf("Kd 0,5 0 0\nPr 0.25\nmap_Kd gone.png\nnorm lost.png\ndisp hills.png\n");
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("my paints.mtl:2: \"0,5\" is not a number"), HasSubstr("\"disp\""),
                                          HasSubstr("\"gone.png\" cannot be found"), HasSubstr("lost.png")));
  EXPECT_EQ(paint.roughness, 0.25f);
  EXPECT_EQ(paint.colorMap.image->at(0, 0), (Pixel{255, 0, 255}));
  EXPECT_EQ(paint.normalMap.image, nullptr);
}

TEST_F(ObjMaterial, LibrariesAreFoundAsPeopleLeaveThem) {
  const std::string faces = kSquareCorners + "usemtl red\nf 1 2 3\nusemtl BLUE\nf 1 2 3\n";
  folder.write("a.mtl", "newmtl red\nKd 1 0 0");
  folder.write("paints/b.mtl", "newmtl blue\nmap_Kd dot.png");
  writePng("paints/dot.png", {1, 1, {{0, 0, 255}}});
  model = read("mtllib /home/kim/A.MTL paints\\b.mtl\n" + faces);
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_EQ(model.meshes[0][0].material->color, (Color{1, 0, 0}));
  EXPECT_EQ(model.meshes[0][1].material->colorMap.image->at(0, 0), (Pixel{0, 0, 255}));

  EXPECT_THAT(read("mtllib a.mtl\n" + faces).warnings,
              ElementsAre(HasSubstr("line 8: no library has the material \"BLUE\"")));
  EXPECT_THAT(read("mtllib old.mtl\n" + faces).warnings, ElementsAre(HasSubstr("\"old.mtl\": no such file")));
  folder.write("model.mtl", "newmtl red\nKd 0.5 0 0\nnewmtl blue\n");
  EXPECT_EQ(read("mtllib old.mtl\n" + faces).meshes[0][0].material->color.r, 0.5f);
}

}  // namespace
}  // namespace tercet::test
