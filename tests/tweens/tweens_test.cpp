#include <gmock/gmock.h>

#include "support/scratch_folder.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

class Dial : public WorldObject {
 public:
  float level = 0, swing = 0;
  int score = 0;
  Vec2 place{0};
  Color tint{0, 0, 0, 1};

  static void reflect(Class<Dial>& c) {
    c.property("level", &Dial::level, {.min = 0, .max = 8}).property("swing", &Dial::swing, {.angle = true});
    c.property("score", &Dial::score).property("place", &Dial::place).property("tint", &Dial::tint);
  }
};

using Levels = std::vector<float>;

class Tweens : public WorldFixture {
 protected:
  static constexpr float kFourTicks = 4.0f / 60;

  Levels levels(int ticks) {
    Levels seen;
    for (; ticks > 0; --ticks) {
      engine.tick();
      seen.push_back(dial->level);
    }
    return seen;
  }

  void loadObjects(const std::string& objects) {
    const auto loaded =
        loadLevel(world, folder.write("level.json", R"({"version": 1, "objects": [)" + objects + "]}").string());
    ASSERT_TRUE(loaded) << loaded.error().message();
  }

  ScratchFolder folder;
  Ref<Dial> dial = world.spawn<Dial>("dial");
};

TEST(Easing, EveryCurveRunsFromZeroToOneWithNoJump) {
  for (int curve = 0; curve <= static_cast<int>(Ease::InOutBounce); ++curve) {
    const auto at = [&](int step) { return eased(static_cast<Ease>(curve), static_cast<float>(step) / 1000); };
    EXPECT_EQ(at(0), 0);
    EXPECT_EQ(at(1000), 1);
    for (int step = 0; step < 1000; ++step) ASSERT_NEAR(at(step), at(step + 1), 0.02) << curve << " " << step;
  }
  EXPECT_EQ(eased(Ease::InQuad, 0.5f), 0.25);
  EXPECT_EQ(eased(Ease::OutCubic, 0.5f), 0.875);
  EXPECT_EQ(eased(Ease::InOutQuad, 0.75f), 0.875);
  EXPECT_NEAR(eased(Ease::InSine, 2.0f / 3), 0.5, 1e-6);
  EXPECT_NEAR(eased(Ease::OutBack, 0.58f), 1.1, 1e-3);
  EXPECT_NEAR(eased(Ease::OutBounce, 1 / 2.75f), 1, 1e-5);
  EXPECT_NEAR(eased(Ease::OutBounce, 1.5f / 2.75f), 0.75, 1e-5);
}

TEST_F(Tweens, OneWaitsRunsTellsAndGoes) {
  const Ref<Tween> tween = world.tween(dial, "LEVEL", 6, kFourTicks, {.ease = Ease::Linear, .delay = 0.05f});
  world.connect(tween, &Tween::onFinished, [&] { log.push_back(std::to_string(world.tick())); });
  engine.tick();
  dial->level = 2;
  EXPECT_EQ(levels(7), (Levels{2, 2, 3, 4, 5, 6, 6}));
  EXPECT_EQ(log, Log{"7"});
  EXPECT_FALSE(tween);
}

TEST_F(Tweens, LapsRestartReturnOrGoOn) {
  const auto run = [&](Repeat repeat) {
    world.tween(dial, "level", 2, kFourTicks / 2,
                {.ease = Ease::Linear, .laps = 3, .repeat = repeat, .from = 1, .relative = true});
    return levels(7);
  };
  EXPECT_EQ(run(Repeat::Restart), (Levels{2, 3, 2, 3, 2, 3, 3}));
  EXPECT_EQ(run(Repeat::Yoyo), (Levels{2, 3, 2, 1, 2, 3, 3}));
  EXPECT_EQ(run(Repeat::Onward), (Levels{2, 3, 4, 5, 6, 7, 7}));
}

TEST_F(Tweens, EveryTypeGoesHalfWayAndArrivesExactly) {
  const Quat turned = axisAngle(kUp, radians(-200.0f));
  const std::vector<std::pair<const char*, Value>> goals{{"swing", 0.7f},          {"score", 9},
                                                         {"place", Vec2(2, 0.3f)}, {"tint", Color{1, 0.5f, 0, 0}},
                                                         {"scale", Vec3(3)},       {"position", Vec3(0.1f, 4, 0)}};
  for (const auto& [name, goal] : goals) world.tween(dial, name, goal, kFourTicks, {.ease = Ease::Linear});
  world.tween(dial, "rotation", turned, kFourTicks, {.ease = Ease::Linear});
  engine.tick(2);
  EXPECT_EQ(std::tuple(dial->swing, dial->score, dial->place.x, dial->scale().z, dial->position().y),
            std::tuple(0.35f, 5, 1.0f, 2.0f, 2.0f));
  EXPECT_EQ(dial->tint, (Color{0.5f, 0.25f, 0, 0.5f}));
  EXPECT_NEAR(std::abs(glm::dot(dial->rotation(), axisAngle(kUp, radians(80.0f)))), 1, 1e-6);
  engine.tick(2);
  for (const auto& [name, goal] : goals) EXPECT_EQ(getProperty(*dial, name).value(), goal) << name;
  EXPECT_NEAR(std::abs(glm::dot(dial->rotation(), turned)), 1, 1e-6);
}

TEST_F(Tweens, AnOvershootStopsAtThePropertysLimit) {
  world.tween(dial, "level", 8, 0.5f, {.ease = Ease::OutElastic});
  const Levels seen = levels(30);
  EXPECT_GT(std::ranges::count(seen, 8.0f), 10);
  EXPECT_THAT(seen, testing::Each(testing::Le(8)));
  EXPECT_LT(seen[8], 8);
}

TEST_F(Tweens, ALaterOneTakesOverWhenItBegins) {
  const Ref<Tween> first = world.tween(dial, "level", 8, 2 * kFourTicks, {.ease = Ease::Linear});
  const Ref<Tween> other = world.tween(dial, "score", 8, 1);
  world.tween(dial, "level", 0, kFourTicks, {.ease = Ease::Linear, .delay = 0.05f});
  world.connect(first, &Tween::onFinished, [&] { log.emplace_back("finished"); });
  EXPECT_EQ(levels(9), (Levels{1, 2, 3, 3, 2, 1, 0, 0, 0}));
  EXPECT_TRUE(!first && other && log.empty());
}

TEST_F(Tweens, PauseHoldsTheDelayAndTheLapAndFinishJumps) {
  const Ref<Tween> tween = world.tween(dial, "level", 4, kFourTicks, {.ease = Ease::Linear, .delay = 0.05f});
  for (const Levels& expected : {Levels{0, 0}, Levels{0, 1}, Levels{2, 3}}) {
    EXPECT_EQ(levels(2), expected);
    tween->pause();
    EXPECT_EQ(levels(9).back(), expected.back());
    tween->resume();
  }
  EXPECT_EQ(tween->progress(), 0.75);
  tween->finish();
  EXPECT_EQ(dial->level, 4);
  EXPECT_FALSE(tween);
}

TEST_F(Tweens, OneGoesWithItsTargetAndLeavesTheNextInThatSlotAlone) {
  const Ref<Tween> tween = world.tween(dial, "position", Vec3(9), 1, {.laps = kForever});
  const Ref<Tween> paused = world.tween(dial, "scale", Vec3(9), 1);
  engine.tick(3);
  paused->pause();
  dial->destroy();
  engine.tick();
  const Ref<WorldObject> next = object();
  paused->resume();
  engine.tick(3);
  EXPECT_FALSE(tween || paused);
  EXPECT_EQ(next->position(), Vec3(0));
  world.cancel(tween);
}

TEST_F(Tweens, ALevelHasThemAsChildrenOrWithATarget) {
  loadObjects(R"({"class": "dial", "name": "coin", "children": [
      {"class": "vec3_tween", "properties": {"property": "position", "to": [0, 2, 0], "ease": "in_quad"},
       "connections": [{"output": "OnFinished", "target": "swinger", "input": "Play"}]}]},
    {"class": "angle_tween", "name": "swinger", "properties": {"target": "coin", "property": "swing", "to": 90, "playing": false}})");
  const Ref<Dial> coin = world.find<Dial>("coin");
  engine.tick(30);
  EXPECT_EQ(coin->position().y, 0.5f);
  EXPECT_EQ(coin->swing, 0);
  engine.tick(93);
  EXPECT_NEAR(coin->swing, radians(90.0f), 1e-6);
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);
}

TEST_F(Tweens, AMistakeWarnsOnceInALevelAndStopsTheProgramInCode) {
  loadObjects(R"({"class": "dial", "children": [{"class": "number_tween", "properties": {"property": "levle"}},
                                                {"class": "number_tween", "properties": {"property": "swing"}}]})");
  testing::internal::CaptureStderr();
  engine.tick(3);
  const std::string warnings = testing::internal::GetCapturedStderr();
  EXPECT_THAT(warnings,
              testing::AllOf(testing::HasSubstr("Did you mean \"level\""), testing::HasSubstr("\"angle_tween\"")));
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 2);
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(world.tween(dial, "visible", true, 1), "cannot be tweened");
  EXPECT_DEATH(world.tween(dial, "level", 9, 1), "cannot tween \"level\" of \"dial\".*from 0 to 8");
}

// The column of the leftmost pixel that is not background, in the middle row.
int leftEdge(Engine& engine, float ticksSince) {
  engine.draw(ticksSince);
  const Image picture = engine.capture();
  const auto row = picture.pixels.begin() + std::ptrdiff_t{picture.width} * (picture.height / 2);
  return static_cast<int>(
      std::find_if(row, row + picture.width, [&](Pixel pixel) { return pixel != picture.pixels[0]; }) - row);
}

TEST(TweenedPictures, MotionGoesOnBetweenTicksAndARestartIsNotSmeared) {
  Engine engine = Engine::create({.width = 200, .height = 20, .headless = true}).value();
  World& world = engine.world();
  world.camera()->setOrthographic(2, 0.1f, 10);
  const Ref<WorldObject> box = world.spawn();
  box->setMesh(world.meshes().box());
  world.tween(box, "position", Vec3(8, 0, 0), 4.0f / 60, {.ease = Ease::Linear, .laps = 2});
  std::vector<int> edges;
  for (int tick = 0; tick < 6; ++tick) {
    engine.tick();
    edges.push_back(leftEdge(engine, 0.5f));
  }
  EXPECT_THAT(edges, testing::ElementsAre(115, testing::_, 165, 185, 115, testing::_));
}

}  // namespace
}  // namespace tercet::test
