#include "assets/asset_files.h"
#include "effects/effect_studio.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class EffectFile : public testing::Test {
 protected:
  EffectFile() { frameSquares(world); }

  Ref<WorldObject> show(const EffectPtr& effect) {
    const Ref<WorldObject> object = world.spawn();
    object->setRenderer({square, nullptr, world.materials().create({.effect = effect})});
    return object;
  }

  // One tick sees a change, and the next sees that the file has settled.
  Pixel shown() {
    testing::internal::CaptureStderr();
    engine.tick(2);
    warnings = testing::internal::GetCapturedStderr();
    engine.draw();
    return engine.capture().at(16, 16);
  }

  SavedFiles files;
  Engine engine =
      Engine::create({.width = 32, .height = 32, .assetRoot = files.path(), .headless = true, .reloadAssets = true})
          .value();
  World& world = engine.world();
  MeshPtr square = world.meshes().create(squareOf(2));
  std::string warnings;
};

TEST_F(EffectFile, IsReloadedWithItsIncludesAndKeepsItsLastGoodVersion) {
  files.save("fx/Colour.fxh", "static const float4 colour = {1, 0, 0, 1};");
  files.save("fx/flat.fx", flatEffect("#include \"colour.FXH\"\nfloat level = 0;", "colour * level"));
  const EffectPtr effect = world.effects().load("fx/flat.fx");
  ASSERT_TRUE(show(effect)->setParameter("level", 1));
  EXPECT_EQ(shown(), kRedPixel);

  files.save("fx/Colour.fxh", "\nstatic const float4 colour = mistake;");
  EXPECT_EQ(shown(), kRedPixel);
  EXPECT_THAT(warnings, testing::MatchesRegex("warning: [^\n]*Colour.fxh:2[^\n]*the version before stays\n"));
  ASSERT_TRUE(effect->error());
  EXPECT_EQ(effect->error()->line, 2);

  files.save("fx/Colour.fxh", "float4 colour = {0, 1, 0, 1};");
  EXPECT_EQ(shown(), kGreenPixel);
  EXPECT_FALSE(effect->error());
  EXPECT_NE(effect->parameter("colour"), nullptr);
}

TEST_F(EffectFile, IsReloadedOverTheScreenToo) {
  const auto save = [&](const std::string& colour) {
    files.save("tint.fx", "float4 Tint() : COLOR { return float4(" + colour +
                              ", 1); } technique T { pass { PixelShader = compile ps_2_0 Tint(); } }");
  };
  save("1, 0, 0");
  world.camera()->setScreenEffects({{world.effects().load("tint.fx")}});
  EXPECT_EQ(shown(), kRedPixel);
  save("mistake");
  EXPECT_EQ(shown(), kRedPixel);
  save("0, 1, 0");
  EXPECT_EQ(shown(), kGreenPixel);
}

TEST_F(EffectFile, ThatWasNeverGoodIsMendedThroughItsInclude) {
  files.save("colour.fxh", "broken");
  files.save("flat.fx", flatEffect("#include \"colour.fxh\"", "colour"));
  EXPECT_FALSE(world.effects().tryLoad("flat.fx"));
  testing::internal::CaptureStderr();
  const EffectPtr effect = world.effects().load("flat.fx");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("warning: "));
  show(effect);
  EXPECT_EQ(shown(), kMagentaPixel);
  EXPECT_THAT(world.effects().loaded(), testing::ElementsAre(effect));
  files.save("colour.fxh", "float4 colour = {0, 1, 0, 1};");
  EXPECT_EQ(shown(), kGreenPixel);
}

TEST_F(EffectFile, ThatHasBeenMendedLoadsAtOnce) {
  files.save("flat.fx", "broken");
  EXPECT_FALSE(world.effects().tryLoad("flat.fx"));
  files.save("flat.fx", flatEffect("", "1"));
  EXPECT_TRUE(world.effects().tryLoad("flat.fx"));
}

TEST_F(EffectFile, ThatLosesATechniqueInUseIsNotTaken) {
  const std::string other = "technique Other { pass { PixelShader = compile ps_2_0 paint(1); } }";
  files.save("flat.fx", flatEffect("", "float4(1 - turn, turn, 0, 1)") + other);
  show(world.effects().load("flat.fx", {.technique = "Other"}));
  EXPECT_EQ(shown(), kGreenPixel);
  files.save("flat.fx", flatEffect("", "1"));
  EXPECT_EQ(shown(), kGreenPixel);
  EXPECT_THAT(warnings, HasSubstr(R"(has no technique "Other")"));
}

TEST_F(EffectFile, TakesMacrosAndIncludeFolders) {
  files.save("common/colour.fxh", "static const float4 colour = {RED, GREEN, 0, 1};");
  files.save("fx/flat.fx", flatEffect("#include <colour.fxh>", "colour"));
  EffectManager& effects = world.effects();
  EXPECT_FALSE(effects.tryLoad("fx/flat.fx"));
  effects.addIncludeFolder("common");
  effects.defineMacro("RED");
  effects.defineMacro("GREEN", "0");
  const Ref<WorldObject> object = show(effects.load("fx/flat.fx"));
  EXPECT_EQ(shown(), kRedPixel);

  const EffectOptions green{.macros = {{"RED", "0"}, {"GREEN", "1"}}};
  object->setEffect(effects.load("fx/flat.fx", green));
  EXPECT_EQ(shown(), kGreenPixel);
  EXPECT_EQ(object->effect(), effects.load("FX\\Flat.fx", green));
  EXPECT_EQ(object->effect()->options(), green);
}

TEST_F(EffectFile, LoadsAndReloadsTheTexturesThatItNames) {
  files.save("fx/Paint.png", kRedPixel);
  files.save("fx/flat.fx", flatEffect(R"(
    texture a <string ResourceName = "C:\\Art\\paint.PNG";>;
    texture b <string ResourceName = "lost.dds";>;
    samplerCUBE first = sampler_state { Texture = <a>; };
    sampler second = sampler_state { Texture = <b>; };)",
                                      "texCUBE(first, 1) * tex2D(second, uv)"));
  testing::internal::CaptureStderr();
  show(world.effects().load("fx/flat.fx"));
  EXPECT_THAT(
      testing::internal::GetCapturedStderr(),
      testing::MatchesRegex("warning: [^\n]*flat.fx:3:[^\n]*\"b\" has a stand-in: lost.dds: was not found[^\n]*\n"));
  EXPECT_EQ(shown(), kRedPixel);
  files.save("fx/Paint.png", kGreenPixel);
  EXPECT_EQ(shown(), kGreenPixel);
}

}  // namespace
}  // namespace tercet::test
