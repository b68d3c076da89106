#include <limits>

#include "lights/dark_room.h"
#include "world/lights/light_spawning.h"

namespace tercet::test {
namespace {

class Kinds : public testing::Test, public DarkRoom {};

TEST_F(Kinds, APointFallsOffWithTheSquareOfTheDistanceAndEndsAtItsRange) {
  const Ref<PointLight> light = lamp(0, 0, 1);
  light->setRange(3);
  shoot();
  for (const float x : {0.0f, 0.5f, 1.0f, 2.0f, 3.0f}) {
    const float distance = std::hypot(x, 1.0f);
    EXPECT_TRUE(shows(at(x, 0), grey(falloff(distance, 3, 1 / distance)))) << x;
  }

  // With no range it has 16 metres for an intensity of 1.
  light->setRange(0);
  light->setIntensity(64);
  light->teleport({0, 0, 12});
  light->setColor({1, 0.5f, 0});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {64 * falloff(12, 128), 32 * falloff(12, 128), 0}));
  light->teleport({0, 131, 1});
  shoot();
  EXPECT_EQ(engine.draw().visibleLights, 1u);
  light->teleport({0, 133, 1});
  shoot();
  EXPECT_EQ(engine.draw().visibleLights, 0u);
}

TEST_F(Kinds, ASpotHasTheConeOfGltf) {
  const Ref<SpotLight> light = lamp<SpotLight>(0, 0, 3);
  light->setIntensity(9);
  light->setRange(100);
  light->setInnerAngle(0.3f);
  light->setOuterAngle(0.7f);
  shoot();
  for (const float x : {0.0f, 0.75f, 1.5f, 2.0f, 2.75f}) {
    const float distance = std::hypot(x, 3.0f), cosine = 3 / distance;
    const float within = std::clamp((cosine - std::cos(0.7f)) / (std::cos(0.3f) - std::cos(0.7f)), 0.0f, 1.0f);
    EXPECT_TRUE(shows(at(x, 0), grey(9 * within * within * falloff(distance, 100, cosine)))) << x;
  }

  light->setInnerAngle(1);  // a hard edge
  shoot();
  EXPECT_GT(at(2.375f, 0).r, 100);
  EXPECT_EQ(at(2.625f, 0).r, 0);
}

TEST_F(Kinds, NodesAddToTheSunAndAmbientLightThatAGameHasSet) {
  world.setSun(kForward, {0.25f, 0, 0});
  world.setAmbient({0, 0.125f, 0});
  world.spawn<AmbientLight>()->setColor({0, 0.25f, 0});
  world.spawn<DirectionalLight>()->setColor({0.5f, 0, 0});
  const Ref<DirectionalLight> slanting = world.spawn<DirectionalLight>();
  slanting->setColor(kBlue);
  slanting->setRotation(yawPitchRoll(kPi / 3));
  shoot();
  EXPECT_TRUE(shows(at(1, 1), {0.75f, 0.375f, 0.5f}));
  EXPECT_EQ(engine.draw().visibleLights, 3u);
}

TEST(DefaultLights, GiveWayToNodesOfTheirKindEvenWhileThoseAreOff) {
  Engine engine = Engine::create({.width = 8, .height = 8, .headless = true}).value();
  World& world = engine.world();
  world.graphics().gamma = false;
  world.spawn()->setRenderer({world.meshes().box({20, 20, 1}), nullptr, chalk(world)});
  const auto shown = [&] {
    engine.tick();
    engine.draw();
    return engine.capture().at(4, 4);
  };
  const Pixel usual = shown();

  const Ref<DirectionalLight> sun = world.spawn<DirectionalLight>();
  sun->setColor({0.5f, 0, 0});
  EXPECT_TRUE(shows(shown(), {0.75f, 0.25f, 0.25f}));
  const Ref<AmbientLight> ambient = world.spawn<AmbientLight>();
  ambient->setColor({0, 0, 0.5f});
  EXPECT_TRUE(shows(shown(), {0.5f, 0, 0.5f}));
  sun->turnOff();
  ambient->setVisible(false);
  EXPECT_TRUE(shows(shown(), kBlack));
  sun->destroy();
  ambient->destroy();
  EXPECT_EQ(shown(), usual);
}

TEST_F(Kinds, EachObeysItsInputsHidingAndLayers) {
  const Ref<Node> holder = world.spawn<Node>();
  for (const char* kind : {"ambient_light", "directional_light", "point_light", "spot_light"}) {
    SCOPED_TRACE(kind);
    const Ref<Spatial> light = world.spawnClass(kind).value();
    holder->attach(light, {kHalfPixel, -kHalfPixel, 1});
    const auto after = [&](std::string_view input, const Value& value = {}) {
      EXPECT_TRUE(world.send(light, input, value));
      return shoot().at(32, 32);
    };
    EXPECT_TRUE(shows(after("SetColor", kGreen), kGreen));
    EXPECT_TRUE(shows(after("TurnOff"), kBlack));
    EXPECT_TRUE(shows(after("SetIntensity", 0.5f), kBlack));
    EXPECT_TRUE(shows(after("TurnOn"), {0, 0.5f, 0}));
    EXPECT_TRUE(shows(after("Toggle"), kBlack));
    holder->setVisible(false);
    EXPECT_TRUE(shows(after("Toggle"), kBlack));
    holder->setVisible(true);
    holder->setLayers(2);
    world.camera()->setVisibleLayers(1);
    EXPECT_TRUE(shows(shoot().at(32, 32), kBlack));
    world.camera()->setVisibleLayers(3);
    EXPECT_TRUE(shows(shoot().at(32, 32), {0, 0.5f, 0}));
    EXPECT_TRUE(shows(after("Kill"), kBlack));
  }
}

TEST_F(Kinds, LightsMoveWithTheirParentsBetweenTicks) {
  const Ref<WorldObject> cart = world.spawn();
  cart->attach(lamp(-2, 0, 1));
  shoot();
  cart->setVelocity({2 * 60, 0, 0});
  shoot(0.5f);
  EXPECT_TRUE(shows(at(1, 0), kWhite));
  cart->destroy();

  const Ref<WorldObject> dial = world.spawn();
  dial->attach(world.spawn<DirectionalLight>());
  shoot();
  dial->setAngularVelocity({0, 0.6f * 60, 0});
  shoot(0.5f);
  EXPECT_TRUE(shows(at(0, 0), grey(std::cos(0.9f))));
}

TEST_F(Kinds, ARangeScalesWithItsNodeButAModelsIsInMetres) {
  const Ref<Node> node = world.spawn<Node>();
  node->setPosition({kHalfPixel, -kHalfPixel, 2});
  node->setScale({0.01f, 0.02f, 0.03f});
  for (const auto kind : {ModelLight::Kind::Point, ModelLight::Kind::Spot}) {
    detail::attachModelLight(*node, {.kind = kind, .color = kRed, .intensity = 3, .range = 3});
    shoot();
    EXPECT_TRUE(shows(at(0, 0), {3 * falloff(2, 3), 0, 0}));
    const Ref<Light> light = node->find<Light>("light");
    light->setScale(light->scale() * Vec3(2, 5, 2));
    shoot();
    EXPECT_TRUE(shows(at(0, 0), {3 * falloff(2, 6), 0, 0}));
    light->destroy();
  }
}

TEST_F(Kinds, ImpossibleNumbersSpoilNoOtherLight) {
  lamp(0, 0, 2)->setColor(kGreen);
  world.setSunShadows(true, NAN);
  const Image alone = shoot();
  const float infinity = std::numeric_limits<float>::infinity();
  for (const float bad : {NAN, -1.0f, 0.0f, 1e-30f, 1e30f, infinity, -infinity}) {
    const auto spot = [&] {
      const Ref<SpotLight> light = lamp<SpotLight>(1, 1, 1);
      light->setColor(kRed);
      light->setShadows(true);
      return light;
    };
    spot()->setIntensity(bad);
    spot()->setRange(bad);
    spot()->setOuterAngle(bad);
    spot()->setInnerAngle(bad);
    spot()->setScale(bad);
    spot()->setPosition(Vec3(bad));
    const Ref<DirectionalLight> sun = world.spawn<DirectionalLight>();
    sun->setColor(kBlue);
    sun->setShadows(true);
    sun->setShadowDistance(bad);
    shoot();
    EXPECT_TRUE(std::ranges::equal(picture.pixels, alone.pixels, {}, &Pixel::g, &Pixel::g)) << bad;
    for (const Ref<Light>& light : world.findAll<Light>()) {
      if (light->color() != kGreen) light->destroy();
    }
  }
}

TEST(IdleLights, CostTheTickNothing) {
  Engine engine = Engine::create({.backend = Backend::Null}).value();
  World& world = engine.world();
  for (int i = 0; i < 100; ++i) world.spawn<VolumetricLight>();
  const Ref<SpotLight> spot = world.spawn<SpotLight>();
  world.spawn<DirectionalLight>();
  engine.tick(3);
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);

  spot->turnOn();
  engine.tick();
  EXPECT_EQ(world.tickStats().objectRecords, 0u);
  spot->setColor(kRed);
  spot->setRange(3);
  engine.tick();
  EXPECT_EQ(world.tickStats().objectRecords, 1u);
}

// Slots pass between lights of every kind and other objects while their records wait.
TEST(ALateRenderer, ShowsWhatOneThatSawEveryTickShows) {
  DarkRoom prompt, late;
  const auto meddle = [](World& world, std::vector<Ref<Spatial>>& objects) {
    constexpr const char* kClasses[] = {"point_light", "spot_light", "ambient_light", "directional_light", "node"};
    Random& random = world.random();
    Ref<Spatial>& object = objects[static_cast<std::size_t>(random.between(0.0f, 7.99f))];
    const float choice = random.between(0.0f, 1.0f);
    if (!object) {
      object = world.spawnClass(kClasses[static_cast<int>(choice * 4.99f)]).value();
      object->teleport(random.between(Vec3(-3, -3, 0.5f), Vec3(3, 3, 1)));
    } else if (choice < 0.5f) {
      return object->destroy();
    }
    if (const Ref<Light> light = object.as<Light>()) {
      light->setColor(Color::from(Vec4(random.between(Vec3(0), Vec3(0.25f)), 1)));
      light->setOn(random.between(0.0f, 1.0f) < 0.8f);
    }
  };
  std::vector<Ref<Spatial>> promptObjects(8), lateObjects(8);
  std::size_t lights = 0;
  for (int frame = 0; frame < 30; ++frame) {
    for (int tick = 0; tick <= frame % 7; ++tick) {
      for (int i = 0; i < 3; ++i) {
        meddle(prompt.world, promptObjects);
        meddle(late.world, lateObjects);
      }
      prompt.shoot();
      late.engine.tick();
    }
    const std::size_t seen = late.engine.draw().visibleLights;
    ASSERT_EQ(seen, std::ranges::count_if(late.world.findAll<Light>(), [](Ref<Light> light) { return light->on(); }));
    ASSERT_EQ(largestDifference(late.engine.capture(), prompt.picture), 0) << frame;
    lights += seen;
  }
  EXPECT_GT(lights, 60u);
}

}  // namespace
}  // namespace tercet::test
