// Whatever walked the chain once for each of its links would keep these tests running for many minutes.
#include <fmt/core.h>

#include "support/scratch_folder.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

constexpr std::size_t kLinks = TERCET_SANITIZED ? 5000 : 100000;

enum class Built { TopDown, BottomUp };

std::ostream& operator<<(std::ostream& out, Built built) {
  return out << (built == Built::TopDown ? "TopDown" : "BottomUp");
}

class Counting : public Node {
 public:
  explicit Counting(std::size_t& count) : count_(count) {}
  void update(float) override { ++count_; }

 private:
  std::size_t& count_;
};

// Link i lies at (i + 1, 0, 0). The camera sees from 0.25 to 100.25 along X.
class Chain : public WorldFixture, public testing::WithParamInterface<Built> {
 protected:
  Chain() {
    world.camera()->setOrthographic(50);
    world.camera()->setPosition({50.25f, 0, 10});
  }

  void build(const std::function<void(WorldObject&)>& equip) {
    for (std::size_t i = 0; i < kLinks; ++i) links.push_back(world.spawn(std::to_string(i)));
    for (std::size_t step = 0; step < kLinks; ++step) {
      const std::size_t i = GetParam() == Built::TopDown ? step : kLinks - 1 - step;
      if (i > 0) links[i - 1]->attach(links[i]);
      links[i]->setPosition(kRight);
      equip(*links[i]);
    }
  }

  void buildOfBoxes() {
    build([box = world.meshes().box(Vec3(0.1f))](WorldObject& link) { link.setMesh(box); });
  }

  std::size_t drawn() {
    engine.tick();
    return engine.draw().visibleObjects;
  }

  Ref<WorldObject> firstBelow(float x) { return world.collision().raycast({{x, 100, 0}, -kUp}).value_or(Hit()).object; }

  Ref<WorldObject> spawnCrate(Vec3 position) {
    const Ref<WorldObject> crate = world.spawn();
    crate->setShape(Shape::box(Vec3(0.4f)));
    crate->setMass(1);
    crate->setPosition(position);
    return crate;
  }

  std::vector<Ref<WorldObject>> links;
};

INSTANTIATE_TEST_SUITE_P(, Chain, testing::Values(Built::TopDown, Built::BottomUp), testing::PrintToStringParamName());

TEST_P(Chain, IsMovedCulledHiddenFoundAndDestroyed) {
  buildOfBoxes();
  EXPECT_EQ(drawn(), 100U);
  EXPECT_EQ(links.back()->worldPosition(), Vec3(kLinks, 0, 0));
  EXPECT_EQ(world.find(links.back()->path()), links.back());
  EXPECT_EQ(links[0]->find(fmt::format("{}/{}", kLinks - 2, kLinks - 1)), links.back());

  const std::uint64_t hash = world.hash();
  links[0]->teleport(kRight * (31 - static_cast<float>(kLinks)));
  EXPECT_NE(world.hash(), hash);
  EXPECT_EQ(drawn(), 30U);
  links[kLinks - 10]->setVisible(false);
  EXPECT_EQ(drawn(), 20U);
  links[1]->setVisible(false);
  EXPECT_EQ(drawn(), 0U);

  for (const Ref<WorldObject>& link : links) link->setVisible(true);
  links[kLinks / 2]->detach();
  EXPECT_EQ(drawn(), 30U);
  for (std::size_t i = kLinks; i-- > kLinks / 2;) links[i]->destroy();
  links[0]->destroy();
  EXPECT_EQ(drawn(), 0U);
  EXPECT_EQ(world.objectCount(), kRootAndCamera);
}

TEST_P(Chain, CarriesALightOnEveryLinkAndTheCameraAtItsEnd) {
  buildOfBoxes();
  for (const Ref<WorldObject>& link : links) {
    const Ref<PointLight> light = world.spawn<PointLight>();
    light->setRange(0.1f);
    link->attach(light);
  }
  links.back()->attach(world.camera(), {0.25f, 0, 10});
  links[0]->setPosition({0, 7, 0});
  EXPECT_EQ(drawn(), 50U);
  EXPECT_EQ(engine.draw().visibleLights, 50U);
}

TEST_P(Chain, UpdatesWhatHangsFromEveryLink) {
  std::size_t updates = 0;
  build([&](WorldObject& link) { link.attach(world.spawn<Counting>("", updates)); });
  engine.tick(20);
  EXPECT_EQ(updates, 20 * kLinks);
}

TEST_P(Chain, CollidesOnEveryLink) {
  build([](WorldObject& link) { link.setShape(Shape::box(Vec3(0.5f))); });
  EXPECT_EQ(firstBelow(kLinks), links.back());
  for (int move = 0; move < 4; ++move) {
    links[0]->move(kRight);
    engine.tick();
  }
  EXPECT_EQ(firstBelow(kLinks), links[kLinks - 5]);
  EXPECT_EQ(firstBelow(4), nullptr);

  const Ref<WorldObject> crate = spawnCrate({1000, 1, 0});
  links[0]->teleport(kRight);
  engine.tick(60);
  EXPECT_THAT(crate->position(), isNear(Vec3(1000, 0.45f, 0), 0.02f));
}

TEST_P(Chain, MayChangeAllOverWhileABodyFallsFromItsEnd) {
  build([](WorldObject&) {});
  const Ref<WorldObject> shapeless = world.spawn();
  shapeless->setBody({.mass = 1, .canSleep = false});
  links.back()->attach(shapeless);
  for (int tick = 0; tick < 6; ++tick) {
    for (const Ref<WorldObject>& link : links) link->teleport(kRight);
    engine.tick();
  }
  EXPECT_THAT(shapeless->velocity(), isNear(0, -0.981f, 0));
}

TEST_P(Chain, IsTooDeepForALevelButNotForASavedGame) {
  const ScratchFolder folder;
  buildOfBoxes();
  const Result<void> level = saveLevel(world, folder.write("level.json", "old").string());
  ASSERT_FALSE(level);
  EXPECT_THAT(level.error().cause, testing::HasSubstr("nested deeper than the limit of 100"));
  EXPECT_EQ(contentsOf(folder / "level.json"), "old");

  const std::uint64_t hash = world.hash();
  saveGame(world, (folder / "game").string());
  links[0]->destroy();
  EXPECT_EQ(drawn(), 0U);
  ASSERT_TRUE(loadGame(world, (folder / "game").string()));
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(world.find(std::to_string(kLinks - 1))->worldPosition(), Vec3(kLinks, 0, 0));
  EXPECT_EQ(drawn(), 100U);
}

}  // namespace
}  // namespace tercet::test
