#include <gmock/gmock.h>
#include <tercet/tercet.h>

#include <atomic>

#include "app/launch.h"
#include "edits/editor.h"
#include "frame/mailbox.h"
#include "support/eventually.h"
#include "support/scratch_folder.h"
#include "threads/watched_partition.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

using detail::Controls;

int runSteered(std::vector<const char*> flags, const std::function<void(World&)>& setUp,
               const std::function<void(const Controls&)>& steer) {
  flags.insert(flags.begin(), {"game", "--backend", "null", "--threads", "1", "--tick-rate", "500"});
  detail::Launch launch(static_cast<int>(flags.size()), flags.data(), {});
  launch.flags.run.steer = steer;
  return launch.run(setUp, nullptr);
}

// One stage of a test for each frame of the debugger's: an act, and then what the renderer must come to show.
struct Scene {
  std::function<void(const Controls&)> act;
  std::size_t boxes;
  float rightmost;
};

TEST(Time, TheRendererFollowsPausedEditsAndRewindsInBothLoops) {
  for (const char* loop : {"--real-time", "--lockstep"}) {
    std::mutex mutex;
    std::pair<std::size_t, float> seen;
    const auto setUp = [&](World& world) {
      world.setPartition(WatchedPartition::factory([&](const WatchedPartition::Boxes& boxes) {
        const std::lock_guard lock(mutex);
        seen = {boxes.size(), 0.0f};
        for (const auto& [id, box] : boxes) seen.second = std::max(seen.second, box.center().x);
      }));
      world.everyTick([&world](float) {
        const Ref<WorldObject> box = world.spawn(std::to_string(world.tick()));
        box->setMesh(world.meshes().box());
        box->setPosition({world.tick(), 0, 0});
      });
    };
    const auto id = [](const Controls& c, const char* name) { return detail::idOf(c.world.find(name)); };
    const auto apply = [](const Controls& c, detail::Command command) { EXPECT_TRUE(c.editor.apply({command})); };
    const std::vector<Scene> scenes{{[](const Controls& c) { c.time.pause(); }, 20, 20},
                                    {[&](const Controls& c) {
                                       apply(c, detail::edit::SetPose{id(c, "3"), {.position = {50, 0, 0}}});
                                     },
                                     20, 50},
                                    {[&](const Controls& c) { apply(c, detail::edit::Delete{id(c, "3")}); }, 19, 20},
                                    {[](const Controls& c) { c.time.step(); }, 20, 21},
                                    {[](const Controls& c) { c.time.seek(7); }, 7, 7},
                                    {[](const Controls& c) { c.time.seek(21); }, 20, 21},
                                    {[](const Controls& c) { c.time.seek(2); }, 2, 2},
                                    {[&](const Controls& c) { apply(c, detail::edit::Duplicate{id(c, "1")}); }, 3, 2},
                                    {[](const Controls& c) { c.time.step(); }, 4, 3}};

    std::size_t acted = 0;
    auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    const auto steer = [&](const Controls& controls) {
      const std::lock_guard lock(mutex);
      const bool ready = acted == 0 ? controls.world.tick() == 20
                                    : seen.first == scenes[acted - 1].boxes &&
                                          std::abs(seen.second - scenes[acted - 1].rightmost) < 0.3f;
      if (ready && acted < scenes.size()) return scenes[acted++].act(controls);
      const bool late = std::chrono::steady_clock::now() > deadline;
      EXPECT_FALSE(late) << loop << ": after act " << acted << ", " << seen.first << " boxes reach " << seen.second;
      if (ready || late) controls.input.send(InputEvent::quit());
    };
    EXPECT_EQ(runSteered({loop}, setUp, steer), 0);
    EXPECT_EQ(acted, scenes.size());
  }
}

TEST(Time, AReplayFinishesEachLoadInTheTickThatFirstDid) {
  const ScratchFolder folder;
  const std::string file = (folder / "run").string(),
                    model = folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  std::vector<std::uint64_t> arrivals;
  const auto setUp = [&](World& world) {
    // The work ahead of the load takes until tick 30, but only while the game is live.
    const auto reached = std::make_shared<std::atomic<bool>>(world.replaying());
    detail::WorldState::of(world).assetUpdates.loads.add([reached] { eventually([&] { return reached->load(); }); },
                                                         [] {});
    world.everyTick([reached, &world](float) { *reached = *reached || world.tick() == 30; });
    world.meshes().loadInBackground(model, [&](const MeshPtr& mesh) {
      world.spawn()->setMesh(mesh);
      arrivals.push_back(world.tick());
      world.quit();
    });
  };
  EXPECT_EQ(runSteered({"--real-time", "--record", file.c_str()}, setUp, nullptr), 0);
  EXPECT_EQ(runSteered({"--lockstep", "--replay", file.c_str()}, setUp, nullptr), 0);
  EXPECT_EQ(runSteered({"--replay-speed", "1000", "--replay", file.c_str()}, setUp, nullptr), 0);
  ASSERT_EQ(arrivals.size(), 3U);
  EXPECT_GT(arrivals[0], 30U);
  EXPECT_THAT(arrivals, testing::Each(arrivals[0]));
}

}  // namespace
}  // namespace tercet::test
