#include <gmock/gmock.h>
#include <tercet/tercet.h>

#include <atomic>

#include "support/eventually.h"
#include "support/scratch_folder.h"
#include "threads/watched_partition.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using Boxes = WatchedPartition::Boxes;

App appWith(std::vector<const char*> flags) {
  flags.insert(flags.begin(), {"game", "--backend", "null", "--threads", "1", "--tick-rate", "500"});
  return {static_cast<int>(flags.size()), flags.data()};
}

Ref<WorldObject> spawnBox(World& world, Vec3 position) {
  const Ref<WorldObject> box = world.spawn();
  box->setMesh(world.meshes().box());
  box->setPosition(position);
  return box;
}

TEST(Lockstep, DrawsEveryTickOnceAndAtMostOneFrameLater) {
  constexpr int kTicks = 300;
  std::vector<std::size_t> drawn;  // how many boxes each frame had; each tick adds one
  std::atomic<int> frames = 0;
  const int status = appWith({}).runLockstep([&](Lockstep& game) {
    game.world().setPartition(WatchedPartition::factory([&](const Boxes& boxes) {
      drawn.push_back(boxes.size());
      ++frames;
    }));
    for (int tick = 1; tick <= kTicks; ++tick) {
      spawnBox(game.world(), {0, 0, -tick});
      EXPECT_TRUE(game.step());
      EXPECT_GE(frames, tick - 1);
      if (tick % 50 != 0) continue;
      const FrameStats stats = game.finishFrame();
      EXPECT_EQ(stats.frames, tick);
      EXPECT_EQ(stats.tick, tick);
      EXPECT_EQ(stats.visibleObjects, tick);
    }
  });
  EXPECT_EQ(status, 0);
  ASSERT_EQ(drawn.size(), kTicks);
  for (std::size_t frame = 0; frame < drawn.size(); ++frame) ASSERT_EQ(drawn[frame], frame + 1);
}

TEST(Lockstep, RunsATickWhileTheOneBeforeIsDrawn) {
  std::atomic<std::uint64_t> ticks = 0;
  EXPECT_EQ(appWith({"--ticks", "2"}).run([&](World& world) {
    world.setPartition(
        WatchedPartition::factory([&](const Boxes&) { EXPECT_TRUE(eventually([&] { return ticks == 2; })); }));
    world.everyTick([&](float) { ++ticks; });
  }),
            0);
}

TEST(Lockstep, CapturesTheLatestTickAndEndsAtTheLimit) {
  EXPECT_EQ(appWith({"--ticks", "2", "--size", "4x2"}).runLockstep([](Lockstep& game) {
    game.world().setBackground({1, 0, 0});
    EXPECT_TRUE(game.step());
    game.world().setBackground({0, 1, 0});
    EXPECT_FALSE(game.step());
    EXPECT_EQ(game.capture().pixels, std::vector<Pixel>(8, {0, 255, 0}));
  }),
            0);
}

TEST(RealTime, AStalledRendererStopsNoTickAndLosesNoChange) {
  std::atomic<bool> stalled = false, released = false;
  Boxes before, after;
  std::vector<Ref<WorldObject>> boxes;
  int ticksStalled = 0;
  const auto change = [&](World& world) {
    switch (++ticksStalled) {
      case 1: return boxes[0]->setScale(20);
      case 2: return boxes[0]->destroy();
      case 4: spawnBox(world, {0, 3, -20}); return;
      case 5: return boxes[1]->setPosition({-4, 0, -20});
      case 6: return boxes[2]->destroy();
      case 7: boxes[2] = spawnBox(world, {0, 0, -20}); return;
      case 9: return boxes[2]->destroy();
      case 50: released = true; return;
      default: return;
    }
  };
  const int status = appWith({"--real-time"}).run([&](World& world) {
    for (const float x : {0.0f, 2.0f, 4.0f}) boxes.push_back(spawnBox(world, {x, 0, -20}));
    world.setPartition(WatchedPartition::factory([&](const Boxes& seen) {
      (stalled ? after : before) = seen;
      stalled = true;
      EXPECT_TRUE(eventually([&] { return released.load(); }));
    }));
    world.everyTick([&, stalledAt = std::uint64_t{0}](float) mutable {
      if (!stalled) return;
      change(world);
      if (stalledAt == 0) stalledAt = world.tick();
      if (world.frameStats().tick <= stalledAt) return;
      EXPECT_EQ(world.frameStats().visibleObjects, 2);
      world.quit();
    });
  });
  EXPECT_EQ(status, 0);
  ASSERT_EQ(before.size(), 3);
  ASSERT_EQ(after.size(), 2);
  const auto [reused, moved] = std::pair(*after.begin(), *after.rbegin());
  EXPECT_EQ(reused.first, before.begin()->first) << "the spawn has the slot of the destroyed box";
  EXPECT_LT(glm::distance(reused.second.center(), Vec3(0, 3, -20)), 0.01f);
  EXPECT_LT(reused.second.size().x, 5) << "but not its scale";
  EXPECT_LT(glm::distance(moved.second.center(), Vec3(-4, 0, -20)), 0.01f);
}

TEST(RealTime, AStalledTickStopsNoFrame) {
  std::atomic<int> frames = 0;
  EXPECT_EQ(appWith({"--real-time", "--ticks", "2"}).run([&](World& world) {
    world.setPartition(WatchedPartition::factory([&](const Boxes&) { ++frames; }));
    world.everyTick([&](float) { EXPECT_TRUE(world.tick() == 1 || eventually([&] { return frames >= 5; })); });
  }),
            0);
}

struct EitherLoop : testing::TestWithParam<const char*> {
  // What a game that ends with status 1 has said.
  static std::string failure(const std::function<void(World&)>& setUp) {
    testing::internal::CaptureStderr();
    const int status = appWith({GetParam()}).run(setUp);
    const std::string said = testing::internal::GetCapturedStderr();
    return status == 1 ? said : "status " + std::to_string(status);
  }
};

INSTANTIATE_TEST_SUITE_P(, EitherLoop, testing::Values("--lockstep", "--real-time"));

TEST_P(EitherLoop, QuitEndsAfterThatTickWhichIsDrawn) {
  const ScratchFolder folder;
  const std::string file = (folder / "last.png").string();
  std::uint64_t ticks = 0;
  EXPECT_EQ(appWith({GetParam(), "--size", "1x1", "--screenshot", file.c_str()}).run([&](World& world) {
    world.everyTick([&](float) {
      if (++ticks < 7) return;
      world.setBackground({0, 0, 1});
      world.quit();
    });
  }),
            0);
  EXPECT_EQ(ticks, 7);
  EXPECT_EQ(Image::load(file).value().at(0, 0), (Pixel{0, 0, 255}));
}

TEST_P(EitherLoop, QuitInSetUpRunsNoTickAndStillGivesAScreenshot) {
  const ScratchFolder folder;
  const std::string file = (folder / "last.png").string();
  EXPECT_EQ(appWith({GetParam(), "--size", "3x2", "--screenshot", file.c_str()}).run([](World& world) {
    world.everyTick([](float) { ADD_FAILURE(); });
    world.quit();
  }),
            0);
  EXPECT_EQ(Image::load(file).value().width, 3);
}

TEST_P(EitherLoop, AnExceptionFromGameCodeGivesStatusOne) {
  EXPECT_THAT(failure([](World&) { throw std::runtime_error("no level"); }), HasSubstr("no level"));
  EXPECT_THAT(failure([](World&) { throw 7; }), HasSubstr("not a std::exception"));
  EXPECT_THAT(failure([](World& world) {
                world.everyTick([&](float) {
                  if (world.tick() == 20) throw std::runtime_error("out of shells");
                });
              }),
              HasSubstr("out of shells"));
}

TEST_P(EitherLoop, AnExceptionFromAPartitionGivesStatusOne) {
  EXPECT_THAT(failure([](World& world) {
                world.setPartition(WatchedPartition::factory([](const Boxes&) { throw std::runtime_error("lost"); }));
              }),
              HasSubstr("lost"));
  EXPECT_THAT(failure([](World& world) {
                world.setPartition([]() -> std::unique_ptr<Partition> { throw std::runtime_error("unmade"); });
              }),
              HasSubstr("unmade"));
}

TEST(BothLoops, GiveTheSameHash) {
  const auto hash = [](const char* mode, const char* seed) {
    testing::internal::CaptureStdout();
    const int status = appWith({mode, "--ticks", "200", "--seed", seed, "--print-hash"}).run([](World& world) {
      world.everyTick([&world, boxes = std::vector<Ref<WorldObject>>(40)](float) mutable {
        Ref<WorldObject>& box = boxes[world.random().below(40)];
        if (box) box->destroy();
        box = spawnBox(world, world.random().between(Vec3(-9), Vec3(9)));
        box->setVelocity(world.random().between(Vec3(-9), Vec3(9)));
        box->setColor({world.random().unit()});
        if (const Ref<WorldObject> parent = boxes[0]; parent && parent != box) parent->attach(box);
      });
    });
    return testing::internal::GetCapturedStdout() + std::to_string(status);
  };
  const std::string stepped = hash("--lockstep", "5");
  EXPECT_THAT(stepped, testing::MatchesRegex("[0-9a-f]{16}\n0"));
  EXPECT_EQ(hash("--real-time", "5"), stepped);
  EXPECT_NE(hash("--lockstep", "6"), stepped);
}

}  // namespace
}  // namespace tercet::test
