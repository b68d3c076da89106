#include <atomic>

#include "assets/asset_files.h"
#include "assets/model_data.h"
#include "support/eventually.h"
#include "threads/watched_partition.h"
#include "world/simulation.h"

namespace tercet::test {
namespace {

App gameIn(const ScratchFolder& folder, std::vector<const char*> flags) {
  flags.insert(flags.begin(), {"game", "--backend", "null", "--threads", "1", "--tick-rate", "500"});
  return {static_cast<int>(flags.size()), flags.data(), {.assetRoot = folder.path()}};
}

// A world that follows the clock, with an importer that takes until it is let go or its world ends.
class SlowLoads : public testing::Test {
 protected:
  SlowLoads() {
    const auto importer = [this](const std::filesystem::path&) {
      ++started;
      EXPECT_TRUE(eventually([this] { return letGo || detail::loadAbandoned(); }));
      return Result<detail::ModelData>(detail::ModelData{});
    };
    simulation.emplace(detail::WorldConfig{.assetRoot = files.path(), .importer = importer}, jobs, packets, returns);
    detail::WorldState::of(simulation->world()).assetUpdates.setRules({.repeatable = false});
  }

  SavedFiles files;
  std::atomic<int> started = 0;
  std::atomic<bool> letGo = false;
  detail::Jobs jobs{1};
  detail::PacketMailbox packets;
  detail::ReturnMailbox returns;
  std::optional<detail::Simulation> simulation;
};

TEST_F(SlowLoads, TicksGoOnAndTheModelArrivesOnlyAsOneStarts) {
  files.save("slow", "");
  MeshManager& meshes = simulation->world().meshes();
  std::vector<std::thread::id> calls;
  for (int i = 0; i < 2; ++i) {
    meshes.loadModelInBackground("slow", [&](const ModelPtr&) { calls.push_back(std::this_thread::get_id()); });
  }
  ASSERT_TRUE(eventually([&] { return started == 1; }));
  for (int i = 0; i < 20; ++i) simulation->tick();
  EXPECT_EQ(meshes.pendingLoads(), 2);

  letGo = true;
  EXPECT_TRUE(eventually([&] {
    EXPECT_THAT(calls, testing::IsEmpty());
    simulation->tick();
    return meshes.pendingLoads() == 0;
  }));
  EXPECT_THAT(calls, testing::ElementsAre(std::this_thread::get_id(), std::this_thread::get_id()));
  EXPECT_EQ(started, 1);
}

TEST_F(SlowLoads, AWorldThatEndsGivesUpItsLoadsAndCallsNoOne) {
  const auto captured = std::make_shared<int>();
  for (int i = 0; i < 50; ++i) {
    files.save(std::to_string(i), "");
    simulation->world().meshes().loadModelInBackground(std::to_string(i), [captured](const ModelPtr&) { ++*captured; });
  }
  ASSERT_TRUE(eventually([&] { return started > 0; }));
  simulation.reset();
  EXPECT_LE(started, 4);
  EXPECT_EQ(*captured, 0);
  EXPECT_EQ(captured.use_count(), 1);
}

TEST(AssetsInPlay, ARunOfSoManyTicksGetsItsLoadsInTheNextTickEvenOnTheClock) {
  SavedFiles files;
  std::string large;
  for (int i = 0; i < 300; ++i) large += objSquare("card", 1);
  files.save("large.obj", large);
  std::uint64_t arrival = 0;
  gameIn(files, {"--real-time", "--ticks", "2"}).run([&](World& world) {
    world.meshes().loadInBackground("large.obj", [&](const MeshPtr&) { arrival = world.tick(); });
  });
  EXPECT_EQ(arrival, 1U);
}

TEST(AssetsInPlay, ASavedFileIsNoticedOnTheClock) {
  SavedFiles files;
  files.save("card.obj", objSquare("card", 1));
  bool noticed = false;
  gameIn(files, {"--real-time", "--reload"}).run([&](World& world) {
    const Ref<WorldObject> card = world.spawn();
    card->setMesh(world.meshes().load("card.obj"));
    files.save("card.obj", objSquare("card", 2));
    world.everyTick([&, card](float) {
      noticed = card->worldBounds().size().x == 2;
      if (noticed || world.time() > 60) world.quit();
    });
  });
  EXPECT_TRUE(noticed);
}

TEST(AssetsInPlay, AVersionLivesUntilItsLastFrameIsDrawn) {
  const ScratchFolder folder;
  std::atomic<bool> drawing = false, replaced = false;
  std::weak_ptr<const BaseMesh> drawnMesh;
  std::weak_ptr<const Image> drawnImage;
  bool freed = false;
  gameIn(folder, {"--real-time"}).run([&](World& world) {
    const MeshPtr flag = world.meshes().create(squareOf(1));
    const ImagePtr canvas = world.materials().createImage({1, 1, {kRedPixel}});
    world.spawn()->setRenderer({flag, nullptr, world.materials().create({.colorMap = {canvas}})});
    drawnMesh = world.meshes().update(flag, squareOf(2));
    drawnImage = world.materials().updateImage(canvas, {1, 1, {kGreenPixel}});

    // The renderer stops in the middle of its first frame, while the game replaces both many times over.
    world.setPartition(WatchedPartition::factory([&](const WatchedPartition::Boxes&) {
      if (drawing.exchange(true)) return;
      EXPECT_TRUE(eventually([&] { return replaced.load(); }));
      EXPECT_FALSE(drawnMesh.expired());
      EXPECT_FALSE(drawnImage.expired());
    }));
    world.everyTick([&, flag, canvas, updates = 0](float) mutable {
      if (!drawing) return;
      world.meshes().update(flag, squareOf(1));
      world.materials().updateImage(canvas, {1, 1, {kWhitePixel}});
      replaced = ++updates >= 10;
      freed = drawnMesh.expired() && drawnImage.expired();
      if (freed || world.time() > 60) world.quit();
    });
  });
  EXPECT_TRUE(freed);
}

}  // namespace
}  // namespace tercet::test
