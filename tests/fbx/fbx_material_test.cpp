#include <cmath>

#include "fbx/fbx_file.h"

namespace tercet::test {
namespace {

class FbxMaterials : public testing::Test {
 protected:
  Material imported(FbxEncoding encoding = {}) const { return *file.import(encoding).meshes.at(0).at(0).material; }

  std::filesystem::path paint(const std::string& name, Pixel left, Pixel right) const {
    EXPECT_TRUE((Image{2, 1, {left, right}}).savePng(file.folder / name));
    return file.folder / name;
  }

  FbxRecord& texture(const std::string& property, const std::string& name) {
    return file.object("Texture", name, "", &material, property).field("FileName", name);
  }

  static constexpr Pixel kRed{255, 0, 0}, kBlack{0, 0, 0}, kWhite{255, 255, 255};
  FbxFile file;
  FbxRecord& node = file.model("node");
  FbxRecord& geometry = file.triangle(node);
  FbxRecord& material = file.object("Material", "paint", "", &node);
};

TEST_F(FbxMaterials, LambertIsMatteAndPhongShines) {
  material.field("ShadingModel", std::string("lambert")).set("DiffuseColor", {1, 0.5, 0}).set("DiffuseFactor", 0.5);
  material.set("TransparentColor", glm::dvec3(0.25)).set("TransparencyFactor", 1).set("EmissiveColor", {0, 2, 0});
  EXPECT_EQ(imported().color, (Color{0.5f, 0.25f, 0, 0.75f}));
  EXPECT_EQ(imported().emissive, (Color{0, 2, 0}));
  EXPECT_EQ(imported().alphaMode, AlphaMode::Blend);
  EXPECT_EQ(imported().specular, 0);
  material.field("ShadingModel", std::string("phong")).set("ShininessExponent", 30);
  EXPECT_FLOAT_EQ(imported().roughness, 0.5f);
  EXPECT_EQ(imported().specular, 1);
}

TEST_F(FbxMaterials, BlendersPhongGivesBackItsPrincipledValues) {
  file.savedBy("Blender");
  material.set("ShininessExponent", 49)
      .set("ReflectionFactor", 0.75)
      .set("SpecularFactor", 0.125)
      .set("TransparencyFactor", 0.5);
  const Material made = imported();
  EXPECT_THAT(Vec4(made.roughness, made.metallic, made.specular, made.color.a), IsNear(Vec4(0.3f, 0.75f, 0.5f, 0.5f)));
}

TEST_F(FbxMaterials, StandardSurfacePacksItsMaps) {
  material.set("Maya|baseColor", {1, 0.5, 0}).set("Maya|base", 0.5).set("Maya|metalness", 0.25).set("Maya|emission", 3);
  paint("rough.png", kBlack, kWhite);
  texture("Maya|specularRoughness", "rough.png");
  const Material made = imported();
  EXPECT_EQ(made.color, (Color{0.5f, 0.25f, 0}));
  EXPECT_EQ(made.emissive, (Color{3, 3, 3}));
  EXPECT_EQ(Vec2(made.metallic, made.roughness), Vec2(0.25f, 1));
  EXPECT_THAT(made.metalRoughMap.image->pixels, testing::ElementsAre(Pixel{255, 0, 255}, kWhite));
}

TEST_F(FbxMaterials, StingrayUsesOnlyTheMapsThatAreSwitchedOn) {
  material.set("Maya|base_color", {0, 0, 1}).set("Maya|roughness", 0.5).set("Maya|use_ao_map", 1);
  paint("a.png", kRed, kRed);
  texture("Maya|TEX_color_map", "a.png");
  texture("Maya|TEX_ao_map", "a.png");
  texture("Maya|TEX_global_diffuse_cube", "maya/own.dds");
  EXPECT_EQ(imported().color, (Color{0, 0, 1}));
  EXPECT_FALSE(imported().colorMap.image);
  EXPECT_TRUE(imported().occlusionMap.image);
  EXPECT_THAT(file.import().warnings, testing::IsEmpty());
}

TEST_F(FbxMaterials, ATextureUnderAForeignPathIsFoundBesideTheModel) {
  const std::filesystem::path image = paint("wood.png", kRed, kBlack);
  texture("DiffuseColor", R"(C:\Users\Ann\Art\WOOD.png)");
  texture("NormalMap", "lost.png");
  const detail::ModelData model = file.import();
  EXPECT_EQ(imported().colorMap.image->at(0, 0), kRed);
  EXPECT_FALSE(imported().normalMap.image);
  ASSERT_EQ(model.linkedFiles.size(), 1u);
  EXPECT_TRUE(std::filesystem::equivalent(model.linkedFiles[0], image));
  EXPECT_THAT(model.warnings, Mentions("lost.png"));
}

TEST_F(FbxMaterials, AnEmbeddedTextureIsSharedByName) {
  FbxRecord& video = file.object("Video", "", "Clip", &texture("DiffuseColor", "in.png"));
  video.field("Filename", std::string("in.png"))
      .field("Content", FbxBytes{contentsOf(paint("source.png", kRed, kWhite))});
  file.object("Video", "", "Clip", &texture("EmissiveColor", "in.png"));
  for (const bool binary : {false, true}) {
    const Material made = imported({.binary = binary});
    EXPECT_THAT(made.colorMap.image->pixels, testing::ElementsAre(kRed, kWhite));
    EXPECT_EQ(made.emissiveMap.image, made.colorMap.image);
  }
}

TEST_F(FbxMaterials, WhiteTransparencyIsClearInMayaAndOpaqueElsewhere) {
  paint("holes.png", kBlack, kWhite);
  texture("TransparentColor", "holes.png");
  EXPECT_EQ(imported().colorMap.image->at(1, 0).a, 255);
  EXPECT_EQ(imported().alphaMode, AlphaMode::Mask);
  file.savedBy("Maya");
  EXPECT_EQ(imported().colorMap.image->at(1, 0).a, 0);
}

TEST_F(FbxMaterials, APlacedTextureShowsTheSameTexelsFromItsOwnSet) {
  geometry.layer("UV", "UV", "AllSame", {0, 0}).field("Name", std::string("map1"));
  geometry.layer("UV", "UV", "AllSame", {0.3, 0.2}).field("Name", std::string("detail"));
  paint("a.png", kRed, kRed);
  FbxRecord& placed = texture("DiffuseColor", "a.png").setText("UVSet", "detail").set("WrapModeV", 1);
  placed.set("Translation", {0.1, 0.4, 0}).set("Rotation", {0, 0, 30}).set("Scaling", {2, 3, 1});
  const TextureMap map = imported().colorMap;
  EXPECT_EQ(map.uvSet, 1);
  EXPECT_EQ(map.sampling.wrapV, Wrap::Clamp);

  const glm::dvec4 theirs = moved({0.1, 0.4, 0}) * turned({0, 0, 30}) * scaled({2, 3, 1}) * glm::dvec4(0.3, 0.2, 0, 1);
  const Vec2 uv = file.import().meshes[0][0].uv1[0] * map.scale;
  const float c = std::cos(map.rotation), s = std::sin(map.rotation);
  EXPECT_THAT(Vec2(c * uv.x + s * uv.y, c * uv.y - s * uv.x) + map.offset, IsNear(Vec2(theirs.x, 1 - theirs.y)));
}

}  // namespace
}  // namespace tercet::test
