#include <algorithm>

#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;

class Lookup : public WorldFixture {
 protected:
  Ref<WorldObject> tank = object("Tank"), turret = object("turret", tank), barrel = object("barrel", turret);
};

TEST_F(Lookup, ANameOrPathIsFoundInAnyCaseFromAnyDepth) {
  for (const char* path : {"barrel", "BARREL", "Turret/barrel", "tank/turret/barrel", "/tank/turret/barrel"}) {
    EXPECT_EQ(world.find(path), barrel) << path;
  }
  EXPECT_EQ(tank->find("barrel"), barrel);
  EXPECT_EQ(tank->find("/turret/barrel"), barrel);
  EXPECT_EQ(barrel->path(), "/Tank/turret/barrel");
  EXPECT_EQ(world.root()->path(), "/");
}

TEST_F(Lookup, OnlyWholeNamesBelowTheStartMatch) {
  object("", turret);
  for (const char* path : {"", "/", "rel", "ret/barrel", "tank/barrel", "/barrel", "turret/"}) {
    EXPECT_FALSE(world.find(path)) << path;
    EXPECT_FALSE(tank->find(path)) << path;
  }
  EXPECT_FALSE(tank->find("tank"));
  EXPECT_FALSE(turret->find("turret/barrel"));
}

TEST_F(Lookup, ANameMayHoldASlash) {
  barrel->setName("in/out");
  EXPECT_EQ(world.find("turret/in/out"), barrel);
  EXPECT_FALSE(world.find("out"));
}

TEST_F(Lookup, OfNamesakesTheOneNamedLongestIsFound) {
  const Ref<WorldObject> second = object("BARREL"), third = object("barrel");
  EXPECT_EQ(world.find("barrel"), barrel);
  barrel->setName(std::string_view(barrel->name()).substr(0, 3));
  EXPECT_EQ(world.find("bar"), barrel);
  EXPECT_EQ(world.find("barrel")->name(), "BARREL");
  second->destroy();
  EXPECT_EQ(world.find("barrel"), third);
}

TEST_F(Lookup, AClassMatchesItselfAndWhatDerivesFromIt) {
  const Ref<Probe> sensor = probe("barrel", turret);
  probe("gone")->destroy();
  EXPECT_EQ(world.find<Probe>("barrel"), sensor);
  EXPECT_EQ(tank->find<Probe>("barrel"), sensor);
  EXPECT_FALSE(world.find<Camera>("barrel"));
  EXPECT_THAT(world.findAll<Probe>(), ElementsAre(sensor));
  EXPECT_THAT(world.findAll<Geometry>(), ElementsAre(tank, turret, barrel, sensor));
  EXPECT_EQ(world.findAll<Spatial>().size(), world.objectCount());
}

// The same changes are made to the world and to a plain list of objects, and the two are compared.
class RandomTree : public WorldFixture, public testing::WithParamInterface<int> {
 protected:
  static constexpr int kRoot = -1;
  struct Twin {
    Ref<Probe> object;
    int parent = kRoot;
    Vec3 position{0};
    int attachedAt = 0;
    bool alive = true, awake = true;
  };

  bool atOrBelow(int id, int top) const { return id == top || (id != kRoot && atOrBelow(twins[id].parent, top)); }
  Vec3 worldPosition(int id) const {
    return id == kRoot ? Vec3(0) : twins[id].position + worldPosition(twins[id].parent);
  }
  std::string path(int id) const { return id == kRoot ? "" : path(twins[id].parent) + "/" + std::to_string(id); }
  Ref<Node> node(int id) { return id == kRoot ? world.root() : Ref<Node>(twins[id].object); }

  std::vector<int> living() const {
    std::vector<int> ids;
    for (int id = 0; id < std::ssize(twins); ++id) {
      if (twins[id].alive) ids.push_back(id);
    }
    return ids;
  }

  void reparent(int id, int parent, Keep keep) {
    if (atOrBelow(parent, id) || twins[id].parent == parent) return;
    node(parent)->attach(node(id), keep);
    if (keep == Keep::WorldPose) twins[id].position = worldPosition(id) - worldPosition(parent);
    twins[id].parent = parent;
    twins[id].attachedAt = ++changes;
  }

  void change() {
    const std::vector<int> ids = living();
    if (ids.size() < 3 || random.chance(0.2f)) {
      twins.push_back({.object = probe(std::to_string(twins.size())), .attachedAt = ++changes});
      return;
    }
    const int id = ids[random.below(ids.size())], other = ids[random.below(ids.size())];
    Twin& twin = twins[id];
    switch (random.below(8)) {
      case 0:
        twin.object->destroy();
        for (const int below : ids) twins[below].alive = !atOrBelow(below, id);
        break;
      case 1: twin.object->setAwake(twin.awake = !twin.awake); break;
      case 2: twin.object->setPosition(twin.position = glm::round(random.between(Vec3(-9), Vec3(9)))); break;
      case 3: reparent(id, kRoot, Keep::WorldPose); break;
      default: reparent(id, other, random.chance(0.5f) ? Keep::WorldPose : Keep::LocalPose);
    }
  }

  void compareTrees() {
    std::vector<int> ids = living();
    ASSERT_EQ(world.objectCount(), kRootAndCamera + ids.size());
    ASSERT_EQ(world.findAll<Probe>().size(), ids.size());
    for (const Twin& twin : twins) ASSERT_EQ(bool(twin.object), twin.alive);
    std::ranges::sort(ids, {}, [&](int id) { return twins[id].attachedAt; });
    for (const int id : ids) {
      std::vector<Ref<Spatial>> children;
      for (const int child : ids) {
        if (twins[child].parent == id) children.emplace_back(node(child));
      }
      ASSERT_EQ(node(id)->children(), children);
      ASSERT_EQ(node(id)->worldPosition(), worldPosition(id));
      ASSERT_EQ(world.find(path(id)), node(id));
    }
  }

  void expectUpdate(int id, Log& expected) const {
    if (id == kRoot) return;
    expectUpdate(twins[id].parent, expected);
    const std::string line = "update " + std::to_string(id);
    if (twins[id].awake && std::ranges::count(expected, line) == 0) expected.push_back(line);
  }

  void compareUpdates() {
    Log expected, actual = tickLog();
    for (const int id : living()) {
      if (twins[id].awake) expectUpdate(id, expected);
    }
    std::erase_if(actual, [](const std::string& line) { return !line.starts_with("update"); });
    ASSERT_EQ(actual, expected);
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
  std::vector<Twin> twins;
  int changes = 0;
};

TEST_P(RandomTree, AgreesWithAPlainModel) {
  for (int step = 0; step < 1000 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    change();
    if (random.chance(0.2f)) compareUpdates();
    compareTrees();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomTree, testing::Range(1, 5));

}  // namespace
}  // namespace tercet::test
