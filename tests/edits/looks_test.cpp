#include "edit_fixture.h"
#include "edits/edit_values.h"

namespace tercet::test {
namespace {

using ParameterScope = edit::SetParameter::Scope;

class Looks : public Edits {
 protected:
  Ref<WorldObject> glowing(std::string_view name) {
    folder.write("glow.fx", kGlowEffect);
    const Ref<WorldObject> object = world.spawn(name);
    object->setMesh(world.meshes().box());
    object->setEffect(world.effects().tryLoad("glow.fx").value());
    return object;
  }

  std::string mistakeIn(std::string object) {
    folder.write("glow.fx", kGlowEffect);
    std::ranges::replace(object, '\'', '"');
    folder.write("level.json", "{\"version\": 1, \"objects\": [{\"mesh\": \"box\",\n" + object + "}]}");
    const std::vector<Error> mistakes = checkLevel(world, "level.json");
    return mistakes.empty() ? "" : std::to_string(mistakes[0].line) + ": " + mistakes[0].cause;
  }
};

TEST_F(Looks, AMaterialValueChangesForOneObjectOrForAllThatShareIt) {
  const Ref<WorldObject> one = world.spawn("one"), two = world.spawn("two");
  for (const Ref<WorldObject>& object : {one, two}) object->setColor({1, 0, 0});
  applyAndTravel(edit::SetMaterialValue{idOf(one), "roughness", 0.25f, true});
  EXPECT_EQ(one->material(), two->material());
  applyAndTravel(edit::SetMaterialValue{idOf(one), "alphaMode", std::string("mask")});
  applyAndTravel(edit::SetMaterialValue{idOf(one), "colorMap", AssetText{R"(["ff0000ff"])"}});
  EXPECT_EQ(one->material()->roughness, 0.25f);
  EXPECT_EQ(one->material()->alphaMode, AlphaMode::Mask);
  EXPECT_EQ(two->material()->alphaMode, AlphaMode::Opaque);

  EXPECT_THAT(refusal(edit::SetMaterialValue{idOf(one), "gloss", 1.0f}), HasSubstr("gloss"));
  EXPECT_THAT(refusal(edit::SetMaterialValue{idOf(one), "metallic", NAN}), HasSubstr("expected a number"));
  EXPECT_THAT(refusal(edit::SetMaterialValue{idOf(world.camera()), "metallic", 1.0f}), HasSubstr("drawn"));
}

TEST_F(Looks, ParametersAreSetOnObjectsAndMaterialsAndSurviveDeletion) {
  const Ref<WorldObject> lamp = glowing("lamp");
  const ObjectId id = idOf(lamp);
  applyAndTravel(edit::SetParameter{id, "Glow", std::vector{2.0}});
  applyAndTravel(edit::SetParameter{id, "Tint", Color{0, 1, 0}, ParameterScope::Material});
  applyAndTravel(edit::SetParameter{id, "Picture", AssetText{R"(["ff0000ff"])"}, ParameterScope::Material});
  applyAndTravel(edit::SetProperty{id, "effect", withTechnique(lamp->effect(), "Plain", world).value()});
  EXPECT_EQ(lamp->parameters().at("Glow"), ParameterValue(2.0f));
  EXPECT_EQ(lamp->material()->parameters.at("Tint"), ParameterValue(Color{0, 1, 0}));
  EXPECT_EQ(lamp->effect()->technique(), "Plain");

  EXPECT_THAT(refusal(edit::SetParameter{id, "Glw", std::vector{1.0}}), HasSubstr("no parameter"));
  EXPECT_THAT(refusal(edit::SetParameter{id, "Glow", std::vector{1.0, 2.0}}), HasSubstr("1 finite numbers"));
  EXPECT_THAT(refusal(edit::SetParameter{id, "Bands", std::vector{1e300}}), HasSubstr("finite numbers"));
  EXPECT_THAT(refusal(edit::SetParameter{id, "Glow", Color{}}), HasSubstr("a colour"));
  EXPECT_THAT(refusal(edit::SetParameter{id, "Picture", AssetText()}), HasSubstr("set it on a material"));

  applyAndTravel(edit::Delete{id});
  apply(edit::Undo{});
  applyAndTravel(edit::SetParameter{id, "Glow", {}});
}

TEST_F(Looks, ScreenEffectsAreEditedAndSaved) {
  folder.write("glow.fx", kGlowEffect);
  const ObjectId camera = idOf(world.camera());
  applyAndTravel(edit::SetScreenEffect{camera, 0, AssetText::named("glow.fx")});
  applyAndTravel(edit::SetScreenEffect{camera, 1, AssetText{R"({"effect": "glow.fx", "technique": "Plain"})"}});
  applyAndTravel(edit::SetScreenParameter{camera, 1, "Glow", std::vector{0.5}});
  applyAndTravel(edit::Duplicate{camera});
  EXPECT_EQ(world.findAll<Camera>()[1]->screenEffects(), world.camera()->screenEffects());
  applyAndTravel(edit::SetScreenEffect{camera, 0, AssetText()});
  EXPECT_THAT(refusal(edit::SetScreenEffect{camera, 1, AssetText()}), HasSubstr("no such screen effect"));
  EXPECT_THAT(refusal(edit::SetScreenEffect{camera, 0, 1.0f}), HasSubstr("expected an effect"));

  const std::string text = savedText(world);
  Engine second = freshEngine();
  ASSERT_TRUE(loadLevel(second.world(), "saved.json"));
  const std::vector<ScreenEffect>& loaded = second.world().camera()->screenEffects();
  ASSERT_EQ(loaded.size(), 1u);
  EXPECT_EQ(loaded[0].effect->technique(), "Plain");
  EXPECT_EQ(loaded[0].parameters.at("Glow"), ParameterValue(0.5f));
  EXPECT_EQ(savedText(second.world()), text);
}

TEST_F(Looks, ALevelHoldsOptionsAndEveryTypeOfParameter) {
  const Ref<WorldObject> lamp = glowing("lamp");
  const EffectOptions options{.technique = "Plain",
                              .macros = {{"LEVEL", "2"}},
                              .includeFolders = {"shared"},
                              .bindings = {{"Secret", "Time"}},
                              .rightHandedView = true};
  ASSERT_TRUE(lamp->setParameter("Glow", 3.0f));
  ASSERT_TRUE(lamp->setParameter("Striped", true));
  const ParameterValues values{{"a", 0.1f},
                               {"b", -7},
                               {"c", Vec3(1, 2, 3)},
                               {"d", Color{0.3f, 2, 0}},
                               {"e", Mat4(2)},
                               {"f", std::vector{Vec2(1), Vec2(2)}},
                               {"g", std::vector{Color{}}},
                               {"h", ImagePtr()},
                               {"i", Color::srgb(0xff8000)},
                               {"j", std::vector{1}}};
  lamp->setMaterial(world.materials().create({.parameters = values}));
  const Ref<WorldObject> other = world.spawn("other");
  other->setMaterial(world.materials().create(
      {.effect = world.effects().tryLoad("glow.fx", options).value(), .parameters = {{"Bands", 4}}}));
  const std::string text = savedText(world);

  Engine second = freshEngine();
  const auto loaded = loadLevel(second.world(), "saved.json");
  ASSERT_TRUE(loaded) << loaded.error().message();
  EXPECT_EQ(second.world().find<Geometry>("lamp")->parameters(), lamp->parameters());
  EXPECT_EQ(second.world().find<Geometry>("lamp")->material()->parameters, values);
  EXPECT_EQ(second.world().find<Geometry>("other")->material()->effect->options(), options);
  EXPECT_EQ(savedText(second.world()), text);
}

TEST_F(Looks, ALevelsMistakesInParametersNameTheirLine) {
  EXPECT_EQ(mistakeIn("'effect': 'glow.fx', 'parameters': {'Glow': 2, 'Tint': [1, 0, 0]}"), "");
  EXPECT_EQ(mistakeIn("'material': {'effect': 'glow.fx', 'parameters': {'Bands': 2.0}}, 'parameters': {'Bands': 3.0}"),
            "");
  const std::pair<const char*, const char*> cases[] = {
      {"'effect': 'glow.fx', 'parameters': {'Glw': 2}", "no parameter \"Glw\""},
      {"'effect': 'glow.fx', 'parameters': {'Bands': 2.5}", "is of type int"},
      {"'material': {'effect': 'glow.fx', 'parameters': {'Tint': true}}", "is of type float3"},
      {"'material': {'parameters': {'a': [1, 2, 3, 4, 5]}}", "a list of 1 to 4"},
      {"'material': {'parameters': {'a': 1e99}}", "a number"},
      {"'material': {'parameters': {'a': {'type': 'float5', 'values': [1]}}}", "a type such as"},
      {"'material': {'parameters': {'a': {'type': 'float4[2000000000]', 'values': [1]}}}", "not 1"},
      {"'effect': {'effect': 'glow.fx', 'technique': 'Ful'}", "Its techniques: Full, Plain"},
      {"'effect': {'effect': 'lit', 'macros': {'A': 1}}", "compiled already"}};
  for (const auto& [object, cause] : cases)
    EXPECT_THAT(mistakeIn(object), testing::AllOf(testing::StartsWith("2: "), HasSubstr(cause)));
}

}  // namespace
}  // namespace tercet::test
