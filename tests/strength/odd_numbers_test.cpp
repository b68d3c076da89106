// Poses and velocities that are NaN, infinite, enormous or scaled to nothing.
#include <limits>

#include "strength/small_assets.h"
#include "support/scratch_folder.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN(),
                kEndless = std::numeric_limits<float>::infinity();

struct Oddity {
  const char* name;
  void (*apply)(WorldObject& object);
};

std::ostream& operator<<(std::ostream& out, const Oddity& oddity) { return out << oddity.name; }

const std::array kOddities{
    Oddity{"NanPosition", [](WorldObject& object) { object.setPosition(Vec3(0, kNotANumber, 0)); }},
    Oddity{"InfinitePosition", [](WorldObject& object) { object.setPosition(Vec3(-kEndless, 0, kEndless)); }},
    Oddity{"EnormousPosition", [](WorldObject& object) { object.setPosition(Vec3(3e38f)); }},
    Oddity{"NanRotation", [](WorldObject& object) { object.setRotation(Quat(kNotANumber, 0, 0, 0)); }},
    Oddity{"InfiniteRotation", [](WorldObject& object) { object.setRotation(Quat(1, -kEndless, 0, 0)); }},
    Oddity{"NanScale", [](WorldObject& object) { object.setScale(Vec3(1, kNotANumber, 1)); }},
    Oddity{"InfiniteScale", [](WorldObject& object) { object.setScale(kEndless); }},
    Oddity{"ZeroScale", [](WorldObject& object) { object.setScale(0); }},
    Oddity{"NanVelocity", [](WorldObject& object) { object.setVelocity(Vec3(kNotANumber)); }},
    Oddity{"InfiniteVelocity", [](WorldObject& object) { object.setVelocity(Vec3(kEndless, 0, 0)); }},
    Oddity{"NanAcceleration", [](WorldObject& object) { object.setAcceleration(Vec3(kNotANumber)); }},
    Oddity{"InfiniteSpin", [](WorldObject& object) { object.setAngularVelocity(Vec3(0, kEndless, 0)); }},
};

Ref<WorldObject> spawnCrate(World& world, Vec3 position, float mass) {
  const Ref<WorldObject> crate = world.spawn();
  crate->setMesh(world.meshes().box());
  crate->setShape(Shape::box());
  crate->setMass(mass);
  crate->setPosition(position);
  return crate;
}

// A floor, a lamp, and a crate that is dropped askew. Returns the crate.
Ref<WorldObject> spawnBystanders(World& world) {
  world.setSunShadows(true);
  world.camera()->setPosition({0, 2, 12});
  spawnCrate(world, {0, -0.5f, 0}, 0)->setScale({8, 1, 8});
  world.spawn<PointLight>()->setPosition({1, 2, 1});
  world.spawn<SpotLight>()->setShadows(true);
  const Ref<WorldObject> crate = spawnCrate(world, {-2, 1.5f, 0}, 1);
  crate->rotate(kForward, 0.3f);
  return crate;
}

// One of everything that follows a pose, and enough children for a partition.
Ref<WorldObject> spawnCarrier(World& world, Vec3 position, float mass) {
  const Ref<WorldObject> carrier = spawnCrate(world, position, mass), hanging = spawnCrate(world, {0, 2, 0}, 1);
  const Ref<WorldObject> figure = world.spawn("figure");
  figure->setMesh(noddingMesh(world));
  figure->animator().play("nod");
  const Ref<SpotLight> spot = world.spawn<SpotLight>();
  spot->setShadows(true);
  for (const Ref<Spatial>& part : std::initializer_list<Ref<Spatial>>{
           hanging, figure, spot, world.spawn<HingeJoint>("", hanging, carrier), world.spawn<PointLight>(),
           world.spawn<ParticleEmitter>("smoke"), world.spawn<Character>(), world.spawn<Trigger>()})
    carrier->attach(part);
  for (int i = 0; i < 150; ++i) {
    const Ref<WorldObject> pebble = world.spawn();
    pebble->setMesh(world.meshes().box(Vec3(0.1f)));
    carrier->attach(pebble, Vec3(0, 0, 0.01f * static_cast<float>(i)));
  }
  return carrier;
}

bool isFinite(Vec3 vector) { return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector)); }

class OddNumbers : public WorldFixture, public testing::WithParamInterface<Oddity> {
 protected:
  void play(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      engine.tick();
      engine.draw(0.5f);
    }
  }

  static bool scalesToNothing() { return std::string_view(GetParam().name) == "ZeroScale"; }

  ScratchFolder folder;
};

INSTANTIATE_TEST_SUITE_P(, OddNumbers, testing::ValuesIn(kOddities), testing::PrintToStringParamName());

TEST_P(OddNumbers, ChangeNothingForOtherBodiesAndQueries) {
  Engine control = Engine::create({.backend = Backend::Null}).value();
  const Ref<WorldObject> undisturbed = spawnBystanders(control.world()), crate = spawnBystanders(world);
  const Ref<WorldObject> light = spawnCarrier(world, {40, 0, 0}, 0), heavy = spawnCarrier(world, {80, 0, 0}, 5);
  play(3);
  for (int tick = 0; tick < 30; ++tick) {
    GetParam().apply(*light);
    GetParam().apply(*heavy);
    play(1);
  }
  control.tick(33);
  EXPECT_EQ(crate->position(), undisturbed->position());
  EXPECT_EQ(crate->rotation(), undisturbed->rotation());
  EXPECT_EQ(world.collision().raycast({{-2, 9, 0}, -kUp}).value_or(Hit()).object, crate);
  EXPECT_EQ(world.collision().overlap(Shape::sphere(20), {}).size(), 2U);
  // A solid of no size is a point.
  EXPECT_EQ(world.collision().overlap(Shape::sphere(15), {{40, 0, 0}}).empty(), !scalesToNothing());
}

TEST_P(OddNumbers, HideAnObjectInEveryPartitionUntilItIsMended) {
  spawnBystanders(world);
  const Ref<WorldObject> single = spawnCrate(world, {2, 4, 0}, 0), parent = spawnCrate(world, {0, 4, 0}, 0);
  for (int i = 0; i < 150; ++i) parent->attach(spawnCrate(world, Vec3(0), 0));
  for (const auto make : {makeClusterPartition, makeOctree, makeQuadtree}) {
    world.setPartition(make);
    for (const Ref<WorldObject>& each : {single, parent}) GetParam().apply(*each);
    play(3);
    // What has no size is sent to the device, and covers no pixel there.
    EXPECT_EQ(engine.draw().visibleObjects, scalesToNothing() ? 154U : 2U);
    for (const Ref<WorldObject>& each : {single, parent}) {
      each->setTransform({{0, 4, 0}});
      each->setVelocity(Vec3(0));
      each->setAcceleration(Vec3(0));
      each->setAngularVelocity(Vec3(0));
    }
    play(1);
    EXPECT_EQ(engine.draw().visibleObjects, 154U);
  }
}

TEST_P(OddNumbers, SpoilNoPoseOfWhatIsAttachedPlacedOrDetached) {
  const Ref<WorldObject> odd = object(), joining = object(), leaving = object("", odd), placed = object("", odd);
  odd->attach(world.camera());
  joining->setPosition({1, 2, 3});
  GetParam().apply(*odd);
  play(1);
  odd->attach(joining, Keep::WorldPose);
  leaving->detach();
  placed->setWorldPosition({4, 5, 6});
  placed->setWorldRotation(axisAngle(kUp, 1));
  const auto expectFinite = [](const Spatial& each) {
    EXPECT_TRUE(isFinite(each.position()) && isFinite(each.rotation() * kUp) && isFinite(each.scale()));
  };
  for (const Ref<WorldObject>& each : {joining, leaving, placed}) expectFinite(*each);
  odd->destroy();
  expectFinite(*world.camera());
}

TEST_P(OddNumbers, AboveTheCameraShowNothingUntilItLeaves) {
  spawnBystanders(world);
  world.spawn<ParticleEmitter>();
  const Ref<WorldObject> rig = object();
  rig->attach(world.camera());
  GetParam().apply(*rig);
  for (const auto make : {makeClusterPartition, makeOctree, makeQuadtree}) {
    world.setPartition(make);
    play(3);
    if (scalesToNothing()) continue;  // the camera is then at its parent's origin
    EXPECT_EQ(engine.draw().visibleObjects, 0U);
  }
  world.camera()->detach(Keep::LocalPose);
  play(1);
  EXPECT_EQ(engine.draw().visibleObjects, 2U);
}

TEST_P(OddNumbers, LeaveOtherSoundsAsTheyAre) {
  const std::string tone = folder.write("tone.wav", wavOf(500)).string();
  Engine control = Engine::create({.backend = Backend::Null}).value();
  for (World* each : {&world, &control.world()}) each->audio().loop(tone, each->root());
  const Ref<WorldObject> odd = object();
  if (scalesToNothing()) odd->setPosition({0, 0, 500});  // it is still heard, from near enough
  world.audio().loop(tone, odd);
  GetParam().apply(*odd);
  engine.tick();
  control.tick();
  const SoundCapture heard = engine.listen(6).value();
  EXPECT_GT(std::ranges::max(heard.left), 0.05f);
  EXPECT_EQ(heard.left, control.listen(6).value().left);

  odd->attach(world.camera());
  EXPECT_THAT(engine.listen(6).value().left, testing::Each(testing::FloatNear(0, 1)));
}

TEST_P(OddNumbers, ComeBackFromASavedGameAndNeverMakeALevelThatCannotBeLoaded) {
  spawnBystanders(world);
  for (const float mass : {0.0f, 5.0f}) GetParam().apply(*spawnCarrier(world, {40 + 10 * mass, 0, 0}, mass));
  while (const Ref<Node> figure = world.find("figure")) figure->destroy();  // a file cannot hold its clip
  play(3);
  const std::string level = folder.write("level.json", R"({"version": 1, "objects": []})").string();
  if (const Result<void> saved = saveLevel(world, level); !saved) {
    EXPECT_THAT(saved.error().cause, testing::HasSubstr("NaN or infinite"));
  }
  EXPECT_THAT(checkLevel(world, level), testing::IsEmpty());

  const std::uint64_t hash = world.hash();
  saveGame(world, (folder / "game").string());
  play(3);
  ASSERT_TRUE(loadGame(world, (folder / "game").string()));
  EXPECT_EQ(world.hash(), hash);
  play(3);
}

TEST(OddNumbersInAPicture, ChangeNoPixel) {
  Engine engine = Engine::create({.width = 48, .height = 48, .headless = true}).value();
  World& world = engine.world();
  spawnBystanders(world)->setMass(0);
  const auto shoot = [&] {
    engine.tick(3);
    engine.draw(0.5f);
    return engine.capture().pixels;
  };
  const std::vector<Pixel> usual = shoot();
  for (const Oddity& oddity : kOddities) {
    const Ref<WorldObject> carrier = spawnCarrier(world, {1, 2, 0}, 0);
    carrier->find<ParticleEmitter>("smoke")->setLocal(true);
    EXPECT_TRUE(shoot() != usual);
    oddity.apply(*carrier);
    engine.tick(2);
    EXPECT_TRUE(shoot() == usual) << oddity;
    carrier->destroy();
  }
}

}  // namespace
}  // namespace tercet::test
