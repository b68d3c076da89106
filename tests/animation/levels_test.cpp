#include <fmt/core.h>

#include "animation/models.h"
#include "assets/tmesh/tmesh.h"
#include "support/near.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

class AnimatedLevel : public testing::Test {
 protected:
  AnimatedLevel() {
    const std::vector<std::byte> bytes = detail::encodeTmesh(dataOf(arm()));
    folder.write("arm.tmesh", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

  Engine loaded(std::string_view file) const {
    Engine engine = Engine::create({.assetRoot = folder.path(), .backend = Backend::Null}).value();
    const auto result = loadLevel(engine.world(), file);
    EXPECT_TRUE(result) << result.error().message();
    return engine;
  }

  void writeLevel(std::string_view robot) const {
    folder.write("level.json",
                 fmt::format(R"({{"version": 1, "objects": [{{"name": "robot", "mesh": "arm.tmesh", {}}}]}})", robot));
  }

  ScratchFolder folder;
};

TEST_F(AnimatedLevel, PlaysIsWiredAndSurvivesSaving) {
  writeLevel(R"(
    "properties": {"animation": "slide", "animationLoops": false, "animationSpeed": -2, "animationFade": 0.5,
                   "morphWeights": " wide = 0.25 ;"},
    "connections": [{"output": "OnAnimationEnd", "target": "robot", "input": "PlayAnimation", "parameter": "Lift"}],
    "children": [{"class": "bone", "properties": {"follows": "hand"}, "children": [{"name": "cup", "mesh": "box"}]}])");
  Engine first = loaded("level.json");
  ASSERT_TRUE(saveLevel(first.world(), "start.json"));
  EXPECT_EQ(loaded("start.json").world().hash(), first.world().hash());

  first.tick(30);
  ASSERT_TRUE(saveLevel(first.world(), "later.json"));
  Engine second = loaded("later.json");
  ASSERT_TRUE(saveLevel(second.world(), "again.json"));
  EXPECT_EQ(contentsOf(folder / "again.json"), contentsOf(folder / "later.json"));
  for (Engine* engine : {&first, &second}) {
    const Ref<Node> cup = engine->world().find("cup");
    EXPECT_THAT(cup->worldPosition(), isNear(3, 0, 0));
    engine->tick(45);
    EXPECT_THAT(cup->worldPosition(), isNear(2, 1, 0));
    EXPECT_EQ(engine->world().find<WorldObject>("robot")->animator().morph("wide"), 0.25f);
  }
}

TEST_F(AnimatedLevel, AClipThatHadEndedDoesNotEndAgain) {
  writeLevel(R"("properties": {"animation": "Lift", "animationLoops": false})");
  Engine first = loaded("level.json");
  first.tick(100);
  ASSERT_TRUE(saveLevel(first.world(), "later.json"));
  Engine second = loaded("later.json");
  int ends = 0;
  second.world().connect(second.world().find("robot"), "OnAnimationEnd", [&] { ++ends; });
  second.tick(100);
  EXPECT_EQ(ends, 0);
  EXPECT_EQ(second.world().find<WorldObject>("robot")->animator().time(), 1);
}

TEST_F(AnimatedLevel, ANodesMeshHasItsSavedPoseInItsOwnSpace) {
  const detail::ModelData data = dataOf(worm());
  const std::vector<std::byte> bytes = detail::encodeTmesh(data);
  folder.write("worm.tmesh", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  folder.write("level.json", R"({"version": 1, "objects": [
    {"name": "skin", "position": [9, 9, 9], "mesh": {"file": "worm.tmesh", "node": 7}}]})");
  Engine engine = loaded("level.json");
  const Aabb saved = engine.world().meshes().loadModel("worm.tmesh")->bounds();
  EXPECT_THAT(engine.world().find("skin")->worldBounds().min, isNear(saved.min));
  EXPECT_THAT(engine.world().find("skin")->worldBounds().max, isNear(saved.max));
}

TEST_F(AnimatedLevel, AWrongNameIsAMistake) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("properties": {"animation": "Spinn"})", R"(Did you mean "Spin"?)"},
      {R"("properties": {"morphWeights": "wde=1"})", R"(Did you mean "wide"?)"},
      {R"("properties": {"morphWeights": "wide=0,5"})", R"(not as "wide=0,5")"},
      {R"("properties": {"morphWeights": "wide=nan"})", R"(not as "wide=nan")"},
      {R"("children": [{"class": "bone", "properties": {"follows": "hands"}}])", R"(Did you mean "hand"?)"}};
  Engine engine = Engine::create({.assetRoot = folder.path(), .backend = Backend::Null}).value();
  for (const auto& [robot, message] : cases) {
    writeLevel(robot);
    const std::vector<Error> mistakes = checkLevel(engine.world(), "level.json");
    ASSERT_EQ(mistakes.size(), 1u) << robot;
    EXPECT_THAT(mistakes[0].cause, testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace tercet::test
