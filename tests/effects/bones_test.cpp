// Files that skin for themselves, and one that knows nothing of bones, against the built-in effect.
#include "animation/models.h"
#include "effects/effect_studio.h"

namespace tercet::test {
namespace {

std::string skinning(std::string_view declarations, std::string_view position) {
  return fmt::format(R"({}
    float4 place(float4 p : POSITION, float4 bones : BLENDINDICES, float4 weights : BLENDWEIGHT) : POSITION {{ {} }}
    float4 paint() : COLOR {{ return 1; }}
    technique T {{ pass {{ VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 paint(); }} }})",
                     declarations, position);
}

class SkinningFile : public EffectStudio, public testing::WithParamInterface<std::string> {};

std::string styleName(const testing::TestParamInfo<std::string>& info) {
  return std::array{"NoBones", "Xna", "WorldPalette"}[info.index];
}

INSTANTIATE_TEST_SUITE_P(
    Styles, SkinningFile,
    testing::Values(flatEffect("", "1"), skinning("float4x3 Bones[72]; float4x4 WorldViewProj;", R"(
      // Old cards would need D3DCOLORtoUBYTE4(bones).
      float4x3 skin = 0;
      for (int i = 0; i < 4; ++i) skin += Bones[bones[i]] * weights[i];
      return mul(float4(mul(p, skin), 1), WorldViewProj);)"),
                    skinning("float4x3 palette[26] : WORLDMATRIXARRAY; float4x4 vp : VIEWPROJECTION;", R"(
      int4 index = D3DCOLORtoUBYTE4(bones);
      float3 sum = 0;
      for (int i = 0; i < 4; ++i) sum += mul(p, palette[index[i]]) * weights[i];
      return mul(float4(sum, 1), vp);)")),
    styleName);

TEST_P(SkinningFile, HasThePoseOfTheBuiltInEffect) {
  const EffectPtr effect = effectOf(GetParam());
  const MeshPtr mesh = world.meshes().createModel(worm({.morphs = 2}))->animated();
  const Ref<WorldObject> left = add({mesh}, {-2, 0, 0}), right = add({mesh}, {2, 0, 0}),
                         still = add({squareMesh}, {0, -3, 0});
  right->setScale({1.2f, 1.5f, 2});
  left->animator().play("Linear", {.speed = 0, .from = 0.3f});
  right->animator().play("Cubic", {.speed = 0, .from = 0.7f});
  const MaterialPtr white = world.materials().color(kWhite);
  const auto shootWith = [&](const EffectPtr& used) {
    for (const Ref<WorldObject>& object : {left, right, still}) object->setRenderer({object->mesh(), used, white});
    return shoot();
  };
  const Image wanted = shootWith(world.effects().unlit()), got = shootWith(effect);
  int differing = 0;
  for (std::size_t i = 0; i < got.pixels.size(); ++i) differing += got.pixels[i] == wanted.pixels[i] ? 0 : 1;
  EXPECT_LE(differing, 3) << "an edge that passes through a pixel's centre may fall either way";
  EXPECT_GT(count(kWhite), kCardPixels + 200);
  EXPECT_EQ(engine.draw().draws, 2U);
}

using PosedObject = EffectStudio;

TEST_F(PosedObject, HasParametersOfItsOwnToo) {
  const Ref<WorldObject> robot =
      add({world.meshes().createModel(arm())->animated(), effectOf(flatEffect("float4 tint;", "tint"))});
  robot->animator().play("Lift");
  ASSERT_TRUE(robot->setParameter("tint", kGreen));
  shoot();
  EXPECT_TRUE(shows(at(2, 2), kGreen));
}

}  // namespace
}  // namespace tercet::test
