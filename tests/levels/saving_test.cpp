#include "levels/level_fixture.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// What the hash does not cover: names, the order of children, and connections.
std::string outlineOf(const Ref<Spatial>& object) {
  std::string text = object->path() + " " + classOf(*object).name() + (object->awake() ? "" : " asleep");
  for (const Connection& c : object->world().connections(object)) {
    text += " " + c.output + ">" + (c.target.object() ? c.target.object()->path() : c.target.name()) + "." + c.input +
            c.parameter.text() + std::to_string(c.delay) + std::to_string(c.times);
  }
  if (const Ref<Node> node = object.as<Node>()) {
    for (const Ref<Spatial>& child : node->children()) text += "\n" + outlineOf(child);
  }
  return text;
}

class Saving : public Levels {
 protected:
  std::string save(World& from, const std::string& file = "saved.json") const {
    const Result<void> saved = saveLevel(from, file);
    EXPECT_TRUE(saved) << saved.error().message();
    return contentsOf(folder / file);
  }

  // The hash covers the tick number, so the copy is first run for as long as the original.
  void expectTheSameAfterARoundTrip() {
    testing::internal::CaptureStderr();
    const std::string text = save(world);
    copy.tick(static_cast<int>(world.tick()));
    loadInto(copy.world(), "saved.json");
    EXPECT_EQ(copy.world().hash(), world.hash());
    EXPECT_EQ(outlineOf(copy.world().root()), outlineOf(world.root()));
    EXPECT_EQ(save(copy.world(), "again.json"), text);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  }

  std::string warningsOfASave() {
    testing::internal::CaptureStderr();
    save(world);
    return testing::internal::GetCapturedStderr();
  }

  Engine copy = freshEngine();
};

TEST_F(Saving, EveryFeatureSurvivesInAnotherFolder) {
  loadInto(world, everything());
  expectTheSameAfterARoundTrip();
  EXPECT_EQ(copy.world().camera()->name(), "overhead");
  EXPECT_EQ(copy.world().background(), world.background());
  const std::string text = contentsOf(folder / "saved.json");
  for (const char* part :
       {"hills.png", "two.gltf", "flat.hlsl", "\"rotation\": [10, 20, 30]", "\"#336699\"", "\"angle\": 45"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
}

TEST_F(Saving, TheAtmosphereAndShadowsSurvive) {
  folder.write("sky.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x40\x20\x83");
  load(withObjects("{'name': 'ghost', 'mesh': 'box', 'material': {'castsShadow': false}}", R"(
    'sun': {'shadows': true, 'shadowDistance': 25}, 'exposure': 1.5, 'toneMapping': 'Filmic',
    'sky': {'picture': 'sky.hdr', 'rotation': 90, 'intensity': 2, 'visible': false, 'ground': [0, 1, 0]},
    'fog': {'density': 0.1, 'start': 2, 'height': -3, 'falloff': 0.5, 'color': [1, 0, 0]})"));
  expectTheSameAfterARoundTrip();
  for (World* each : {&world, &copy.world()}) {
    const Atmosphere wanted{
        .sky = {.kind = SkyKind::Picture,
                .picture = each->materials().loadImage("sky.hdr"),
                .rotation = kPi / 2,
                .ground = {0, 1, 0},
                .intensity = 2,
                .visible = false},
        .fog = {.density = 0.1f, .start = 2, .height = -3, .falloff = 0.5f, .color = Color{1, 0, 0}},
        .exposure = 1.5f,
        .toneMapping = ToneMapping::Filmic};
    EXPECT_EQ(each->atmosphere(), wanted);
    EXPECT_TRUE(each->sunShadows());
    EXPECT_EQ(each->sunShadowDistance(), 25);
    EXPECT_FALSE(each->find<WorldObject>("ghost")->material()->castsShadow);
  }
}

TEST_F(Saving, SettingsThatAreSwitchedOffSurviveAndALevelWithoutThemLeavesThemAlone) {
  const Atmosphere off{.sky = {.kind = SkyKind::Picture, .lights = false}, .fog = {.start = 5}};
  world.atmosphere() = off;
  load(withObjects(""));
  expectTheSameAfterARoundTrip();
  EXPECT_EQ(copy.world().atmosphere(), off);
}

TEST_F(Saving, ASkyMadeInCodeIsKeptAsPixelsWithAWarningIfItWasBrighter) {
  world.atmosphere().sky = {.kind = SkyKind::Picture,
                            .picture = std::make_shared<const Image>(Image{1, 1, {{255, 9, 0}}, {{4, 0, 0}}})};
  EXPECT_THAT(warningsOfASave(), HasSubstr("light above 1 is left out"));
  loadInto(copy.world(), "saved.json");
  EXPECT_EQ(copy.world().atmosphere().sky.picture->at(0, 0), (Pixel{255, 9, 0}));
}

TEST_F(Saving, AWorldInMidPlayGoesOnAsItWouldHave) {
  loadInto(world, everything());
  send("relay", "Trigger");
  send("gun", "Spawn");
  engine.tick(10);
  expectTheSameAfterARoundTrip();
  EXPECT_EQ(copy.world().find<Spawner>("gun")->alive(), 2);
  for (Engine* each : {&engine, &copy}) {
    ASSERT_TRUE(each->world().send("gun", "Spawn"));
    each->tick(90);
  }
  EXPECT_EQ(copy.world().find<Counter>("score")->value, 105);
  EXPECT_EQ(copy.world().hash(), world.hash());
}

TEST_F(Saving, AWorldBuiltInCodeKeepsEveryBitAndItsOrder) {
  Random random(7);
  const auto any = [&] { return random.between(-1.0f, 1.0f) * std::pow(10.0f, random.between(-8.0f, 8.0f)); };
  std::vector<Ref<WorldObject>> objects;
  for (int i = 0; i < 200; ++i) {
    const Ref<WorldObject> object = world.spawn(i % 3 == 0 ? "" : "a \"name\"\\\n\té");
    object->setTransform({{any(), any(), -0.0f}, yawPitchRoll(any(), any(), any()), {any(), 1, 1}});
    object->setAngularVelocity({any(), any(), any()});
    object->setColor({any(), random.between(0.0f, 1.0f), 0, 0.5f});
    if (i % 4 == 1) object->attach(objects[objects.size() / 2]);
    objects.push_back(object);
  }
  objects[7]->attach(world.camera(), {0, 1, 2});
  const Ref<Switch> lever = world.spawn<Switch>();
  world.connect(lever, world.spawn<SlidingDoor>(), &Switch::onPressed, &SlidingDoor::open, {.delay = 0.1f, .times = 3});
  world.connect(lever, "not_yet*", "OnPressed", "SetColor", {.parameter = Color{1, 0, 0}});
  world.setSun({0.3f, -1, 0.7f}, {1, 1, 0});
  expectTheSameAfterARoundTrip();
  EXPECT_EQ(copy.world().camera()->position(), Vec3(0, 1, 2));
}

TEST_F(Saving, WhatIsMadeFromArraysIsWrittenOnce) {
  const ImagePtr image = std::make_shared<const Image>(Image{1, 1, {Pixel{1, 2, 3, 4}}});
  const MeshPtr mesh = world.meshes().create({.positions = {{0.125f, 0, 0}, {1, 0, 0}, {0, 2, 0}}});
  const MaterialPtr material = world.materials().create({.colorMap = {image}, .normalMap = {image}});
  const EffectPtr effect =
      world.effects().create("flat", contentsOf(TERCET_SOURCES "/tests/levels/version_1/flat.hlsl")).value();
  const Shape shape = Shape::heightField({2, 2, {0, 0.375f, 0, 1}});
  for (int i = 0; i < 3; ++i) {
    const Ref<WorldObject> object = world.spawn();
    object->setRenderer({mesh, effect, material});
    object->setShape(shape);
  }
  expectTheSameAfterARoundTrip();
  const std::string text = contentsOf(folder / "saved.json");
  for (const char* part : {"0.125", "0.375", "01020304", "pixelMain"}) {
    EXPECT_THAT(text, HasSubstr(part));
    EXPECT_EQ(text.find(part), text.rfind(part)) << part;
  }
  const std::vector<Ref<WorldObject>> loaded = copy.world().findAll<WorldObject>();
  EXPECT_EQ(loaded[0]->renderer(), loaded[2]->renderer());
  EXPECT_EQ(loaded[0]->collider(), loaded[2]->collider());
}

TEST_F(Saving, DefaultsAndWhatAConstructorMakesAreLeftOut) {
  world.spawn<Counter>("score")->max = 3;
  const Ref<Turret> turret = world.spawn<Turret>("t");
  turret->barrel->setScale(2);
  turret->ammunition = world.find<Counter>("score");
  expectTheSameAfterARoundTrip();
  EXPECT_EQ(copy.world().find<Turret>("t")->barrel->scale(), Vec3(2));
  EXPECT_EQ(contentsOf(folder / "saved.json"), json(R"({
  'version': 1,
  'objects': [
    {'class': 'counter', 'name': 'score', 'id': 1, 'properties': {'max': 3}},
    {
      'class': 'turret',
      'name': 't',
      'properties': {'ammunition': {'id': 1}},
      'connections': [{'output': 'OnShot', 'target': '!self', 'input': 'Show'}],
      'children': [{'name': 'barrel', 'existing': true, 'scale': [2, 2, 2]}]
    }
  ]
}
)"));
}

TEST_F(Saving, ASubtreeIsAPrefabThatStillReachesOutside) {
  const Ref<Node> gate = world.spawn<Node>("gate");
  const Ref<Switch> lever = world.spawn<Switch>("lever");
  gate->attach(lever);
  world.connect(lever, gate, "OnPressed", "Hide");
  world.connect(lever, world.spawn<Counter>("score"), "OnPressed", "Increment");
  ASSERT_TRUE(saveLevel(gate, "gate.json"));

  const Ref<Node> twin = loadPrefab(world, "gate.json").value().spawn(world).as<Node>();
  send(twin->find("lever"), "Press");
  EXPECT_FALSE(twin->visible());
  EXPECT_TRUE(gate->visible());
  EXPECT_EQ(world.find<Counter>("score")->value, 1);
}

TEST_F(Saving, WhatAFileCannotHoldIsNamed) {
  Log log;
  world.spawn<Probe>("probe", log);
  for (const char* name : {"lever", "other"}) world.connect(world.spawn<Switch>(name), &Switch::onPressed, [] {});
  world.spawn("lost")->setPosition({NAN, 0, 0});
  const std::string warnings = warningsOfASave();
  EXPECT_THAT(warnings, HasSubstr(R"("probe" (object): it is saved as a plain "object")"));
  EXPECT_THAT(
      warnings,
      HasSubstr(R"("lever" (switch) and 1 more: a connection from "OnPressed" is left out: it goes to a lambda)"));
  EXPECT_THAT(warnings, HasSubstr(R"("lost" (object): "position" is left out)"));
  loadInto(copy.world(), "saved.json");
  EXPECT_EQ(copy.world().objectCount(), world.objectCount());
  world.find("probe")->destroy();
  engine.tick();
  EXPECT_THAT(warningsOfASave(), Not(HasSubstr("probe")));
}

TEST_F(Saving, AFailedSaveKeepsTheOldFile) {
  const std::string before = save(world);
  const Ref<WorldObject> object = world.spawn("caf\xe9");
  EXPECT_THAT(saveLevel(world, "saved.json").error().cause, HasSubstr("text that is not UTF-8"));
  object->setName("deep");
  for (Ref<Node> at = object; world.objectCount() < 103; at = at->children()[0].as<Node>()) at->attach(world.spawn());
  EXPECT_THAT(saveLevel(world, "saved.json").error().cause, HasSubstr("deeper than the limit of 100"));
  EXPECT_EQ(contentsOf(folder / "saved.json"), before);
  EXPECT_THAT(saveLevel(copy.world(), "absent/saved.json").error().cause, HasSubstr("cannot be written"));
}

}  // namespace
}  // namespace tercet::test
