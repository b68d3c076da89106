#include <fmt/core.h>
#include <gmock/gmock.h>

#include "import/gltf_file.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Pixel kGreen{0, 200, 0}, kMagenta{255, 0, 255};

// A triangle with both uv sets and material 0, whose colour is texture 0, which shows "green.png".
class GltfMaterial : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE((Image{1, 1, {kGreen}}.savePng(file.folder() / "green.png")));
    png = contentsOf(file.folder() / "green.png");
    file.addFloats("VEC2", 3, {0, 0, 1, 0, 0, 1});
    file.setPrimitive("'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':1},'material':0");
    file.set("materials", "[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
    file.set("textures", "[{'source':0}]").set("images", "[{'uri':'green.png'}]");
  }

  Pixel shown() const { return file.part().material->colorMap.image->at(0, 0); }

  GltfFile file;
  std::string png;
};

TEST_F(GltfMaterial, HasTheDefaultsOfGltf) {
  const Material material = *file.set("materials", "[{}]").part().material;
  EXPECT_EQ(material.color, Color{});
  EXPECT_EQ(Vec4(material.metallic, material.roughness, material.specular, material.alphaCutoff), Vec4(1, 1, 1, 0.5f));
  EXPECT_EQ(material.emissive, (Color{0, 0, 0}));
  EXPECT_EQ(material.alphaMode, AlphaMode::Opaque);
  EXPECT_FALSE(material.twoSided || material.unlit || material.colorMap.image);
}

TEST_F(GltfMaterial, ReadsEveryFactor) {
  file.set("materials",
           "[{'name':'glass','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'emissiveFactor':[1,0.5,0],"
           "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,0.4],'metallicFactor':0,'roughnessFactor':0.75},"
           "'extensions':{'KHR_materials_unlit':{},'KHR_materials_specular':{'specularFactor':0.5},"
           "'KHR_materials_emissive_strength':{'emissiveStrength':4}}}]");
  const Material material = *file.part().material;
  EXPECT_EQ(material.name, "glass");
  EXPECT_EQ(material.color, (Color{0.1f, 0.2f, 0.3f, 0.4f}));
  EXPECT_EQ(Vec4(material.metallic, material.roughness, material.specular, material.alphaCutoff),
            Vec4(0, 0.75f, 0.5f, 0.25f));
  EXPECT_EQ(material.emissive, (Color{4, 2, 0}));
  EXPECT_EQ(material.alphaMode, AlphaMode::Mask);
  EXPECT_TRUE(material.twoSided && material.unlit);
}

TEST_F(GltfMaterial, ReadsSamplersUvSetsAndTransforms) {
  file.set("samplers", "[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9729}]");
  file.set("textures", "[{'source':0},{'source':0,'sampler':0}]");
  file.set("materials",
           "[{'normalTexture':{'index':1,'scale':2},'occlusionTexture':{'index':0,'texCoord':1,'strength':0.5},"
           "'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0}},'emissiveTexture':{'index':0,"
           "'extensions':{'KHR_texture_transform':{'offset':[0.5,1],'scale':[2,3],'rotation':1.5,'texCoord':1}}}}]");
  const Material material = *file.part().material;
  EXPECT_EQ(material.normalMap.sampling, (Sampling{Wrap::Clamp, Wrap::Mirror, false, false}));
  EXPECT_EQ(material.metalRoughMap.sampling, Sampling{});
  EXPECT_EQ(material.metalRoughMap.image->at(0, 0), kGreen);
  EXPECT_EQ(Vec2(material.normalScale, material.occlusionStrength), Vec2(2, 0.5f));
  EXPECT_THAT((std::vector{material.normalMap.uvSet, material.occlusionMap.uvSet, material.emissiveMap.uvSet}),
              ElementsAre(0, 1, 1));
  EXPECT_EQ(Vec4(material.emissiveMap.offset, material.emissiveMap.scale), Vec4(0.5f, 1, 2, 3));
  EXPECT_EQ(material.emissiveMap.rotation, 1.5f);
}

TEST_F(GltfMaterial, SharesMaterialsAndImagesAndReadsOnlyThoseUsed) {
  const std::string primitive = "{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':";
  file.set("meshes", "[{'primitives':[" + primitive + "0}," + primitive + "0}," + primitive + "1}]}]");
  file.set("materials", "[{'normalTexture':{'index':0}},{'normalTexture':{'index':1}},{'normalTexture':{'index':2}}]");
  file.set("textures", "[{'source':0},{'source':1},{'source':2}]");
  const ModelData model = file.set("images", "[{'uri':'green.png'},{'uri':'./green.png'},{'uri':'gone.png'}]").model();
  const std::vector<MeshData>& parts = model.meshes.at(0);
  EXPECT_EQ(parts.at(0).material, parts.at(1).material);
  EXPECT_NE(parts.at(0).material, parts.at(2).material);
  EXPECT_EQ(parts.at(0).material->normalMap.image, parts.at(2).material->normalMap.image);
  EXPECT_THAT(model.warnings, IsEmpty());
}

TEST_F(GltfMaterial, ReadsAnImageFromABufferView) {
  file.set("images", fmt::format("[{{'bufferView':{}}}]", file.addView(png)));
  EXPECT_EQ(shown(), kGreen);
}

TEST_F(GltfMaterial, ShowsACheckerForAMissingOrDamagedImage) {
  file.folder().write("cut.png", png.substr(0, png.size() - 24));
  file.folder().write("empty.png", "");
  for (const std::string uri : {"gone.png", "cut.png", "empty.png", "data:image/png;base64,?"}) {
    file.set("images", "[{'uri':'" + uri + "'}]");
    EXPECT_EQ(shown(), kMagenta) << uri;
    EXPECT_THAT(file.model().warnings,
                ElementsAre(AllOf(HasSubstr(uri.starts_with("data") ? "base64" : uri), HasSubstr("magenta"))));
  }
  file.set("textures", "[{}]");
  EXPECT_EQ(shown(), kMagenta);
}

TEST_F(GltfMaterial, FoldsBlendersSpecularColorAndIorIntoOneStrength) {
  file.set("materials",
           "[{'extensions':{'KHR_materials_ior':{'ior':1.25},"
           "'KHR_materials_specular':{'specularColorFactor':[0.81,0.81,0.81]}}}]");
  EXPECT_FLOAT_EQ(file.part().material->specular, 0.25f);
  EXPECT_THAT(file.model().warnings, IsEmpty());
}

TEST_F(GltfMaterial, WarnsOfWhatItCannotShow) {
  const std::pair<std::string, std::string> cases[] = {
      {"'extensions':{'KHR_materials_sheen':{}}", "KHR_materials_sheen is not supported"},
      {"'extensions':{'KHR_materials_specular':{'specularTexture':{'index':0}}}", "specularTexture is not supported"},
      {"'extensions':{'KHR_materials_specular':{'specularColorFactor':[1,0,0]}}", "hue of specularColorFactor"},
      {"'normalTexture':{'index':0,'texCoord':2}", "TEXCOORD_2"}};
  for (const auto& [properties, warning] : cases) {
    EXPECT_THAT(file.set("materials", "[{" + properties + "}]").model().warnings, ElementsAre(HasSubstr(warning)));
  }
  file.set("materials", "[{'normalTexture':{'index':0}}]").setPrimitive("'attributes':{'POSITION':0},'material':0");
  EXPECT_THAT(file.model().warnings, ElementsAre(HasSubstr("has no TEXCOORD_0")));
}

TEST_F(GltfMaterial, RefusesTooManyPixelsBeforeDecodingAny) {
  png.replace(16, 8, std::string("\0\0\x40\0\0\0\x40\0", 8));  // the header's width and height, now 16384
  for (const char* name : {"a.png", "b.png", "c.png"}) file.folder().write(name, png);
  file.set("images", "[{'uri':'a.png'},{'uri':'b.png'},{'uri':'c.png'}]");
  file.set("textures", "[{'source':0},{'source':1},{'source':2}]");
  file.set("materials", "[{'normalTexture':{'index':0},'occlusionTexture':{'index':1},'emissiveTexture':{'index':2}}]");
  EXPECT_THAT(file.refusal(), HasSubstr("limit of 536870912 pixels"));
}

}  // namespace
}  // namespace tercet::test
