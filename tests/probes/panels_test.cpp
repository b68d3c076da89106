#include <gtest/gtest.h>

#include "debugger/debugger.h"
#include "debugger/graphs/world_memory.h"
#include "debugger/shell/shell.h"
#include "probes/probed_engine.h"

namespace tercet::test {
namespace {

// The real debugger, clicked with the mouse.
struct DebuggedEngine {
  DebuggedEngine() {
    debugger.attach(world, editor);
    send({InputEvent::resize(1280, 720)});
  }

  void open() {
    debugger.setOpen(true);
    debugger.shell()->ui().keepMarks();
    play();
  }

  void play(int ticks = 3) {
    for (int i = 0; i < ticks; ++i) {
      engine.simulation.tick();
      debugger.afterTick();
      debugger.frame(0.1f);
      engine.renderer.apply(*engine.packets.take());
      engine.renderer.draw(0, 1280, 720, ui.latest());
    }
  }

  void send(std::vector<InputEvent> events) { debugger.takeInput(events); }

  void click(std::string_view name) {
    const std::optional<Vec2> place = debugger.shell()->ui().findMark(name);
    ASSERT_TRUE(place) << name;
    send({InputEvent::mouseMove(*place, {})});
    play(1);
    send({InputEvent::press(Key::MouseLeft), InputEvent::release(Key::MouseLeft)});
    play(4);
  }

  WatchedDevice device;
  ProbedEngine engine{device};
  World& world = engine.world;
  detail::Editor editor{world};
  detail::UiMailbox ui;
  detail::Debugger debugger{ui, {.reports = &engine.returns.reports}};
};

class GraphPanels : public testing::Test, public DebuggedEngine {};

TEST_F(GraphPanels, ClickingABatchSelectsItsObjects) {
  const Ref<WorldObject> left = engine.spawnBox({-1, 0, 0}), right = engine.spawnBox({1, 0, 0});
  engine.spawnBox({0, 1, 0})->setColor({1, 1, 1, 0.5f});
  engine.spawnBox({0, 0, 50});
  open();
  click("tab Batches");
  click("batch 1");
  const detail::Selection& selection = debugger.shell()->selection();
  EXPECT_EQ(selection.all().size(), 2u);
  EXPECT_TRUE(selection.contains(left) && selection.contains(right));
}

TEST_F(GraphPanels, AFrozenFrustumHoldsUntilTheDebuggerCloses) {
  const Ref<WorldObject> leaving = engine.spawnBox({0, 0, 0});
  engine.spawnBox({1, 0, 0});
  open();
  click("tab Culling");
  click("A frozen frustum");
  EXPECT_TRUE(ui.latest().camera);
  leaving->teleport({0, 0, 50});
  world.camera()->teleport({0, 0, 100});
  click("tab Timing");
  EXPECT_EQ(engine.renderer.stats().visibleObjects, 1u);
  EXPECT_FALSE(device.lines.empty());

  debugger.setOpen(false);
  play(1);
  EXPECT_FALSE(engine.returns.reports.asked());
  EXPECT_EQ(engine.renderer.stats().visibleObjects, 2u);
  EXPECT_EQ(device.passes, 1);
}

TEST(Watching, ChangesNothingInTheGame) {
  DebuggedEngine watched, alone;
  for (DebuggedEngine* game : {&watched, &alone}) {
    game->world.spawn()->setShape(Shape::box({20, 1, 20}));
    for (int i = 0; i < 6; ++i) {
      const Ref<WorldObject> box = game->engine.spawnBox(game->world.random().between(Vec3(-1, 1, -4), Vec3(1, 4, -3)));
      box->setShape(Shape::box());
      box->setBody({.mass = 1});
    }
  }
  watched.open();
  for (const char* name : {"tab Culling", "Bounds", "Cells", "Colliders", "tab Batches", "tab Memory"})
    watched.click(name);
  EXPECT_GT(watched.device.lines.size(), 7u * 24);
  alone.play(static_cast<int>(watched.world.tick()));
  EXPECT_EQ(watched.world.hash(), alone.world.hash());
}

TEST_F(GraphPanels, DrawAsMuchForManyBatchesAsForFew) {
  open();
  click("tab Batches");
  const auto rowsShownWith = [&](int batches) {
    for (int i = 0; i < batches; ++i) engine.spawnBox({0, 0, 0})->setMaterial(world.materials().create({}));
    play(6);
    int rows = 0;
    while (debugger.shell()->ui().findMark("batch " + std::to_string(rows + 1))) ++rows;
    return rows;
  };
  const int few = rowsShownWith(40);
  EXPECT_GT(few, 2);
  EXPECT_EQ(rowsShownWith(400), few);
}

TEST(WorldMemory, CountsEachPartAndEachAssetOnce) {
  WatchedDevice device;
  ProbedEngine engine(device);
  const auto bytesOf = [&](std::string_view name) {
    const detail::MemoryReport parts = detail::measureWorld(engine.world);
    return std::ranges::find(parts, name, &detail::MemoryPart::name)->bytes;
  };
  const auto image = std::make_shared<const Image>(Image{8, 8, std::vector<Pixel>(64)});
  engine.spawnBox({})->setMaterial(engine.world.materials().create({.colorMap = {image}}));
  engine.step();
  const std::size_t meshes = bytesOf("Meshes");
  EXPECT_GT(meshes, 24 * sizeof(Vec3));
  EXPECT_EQ(bytesOf("Colliders"), 0u);

  constexpr std::size_t kCount = 4000;
  const MaterialPtr other = engine.world.materials().create({.emissiveMap = {image}});
  for (std::size_t i = 0; i < kCount; ++i) engine.spawnBox({0, 0, 50})->setMaterial(other);
  engine.world.spawn()->setShape(Shape::box());
  engine.step();
  EXPECT_EQ(bytesOf("Meshes"), meshes);
  EXPECT_EQ(bytesOf("Images"), 64 * sizeof(Pixel));
  EXPECT_GT(bytesOf("Colliders"), 0u);
  for (const auto& [name, each] : {std::pair("Objects", sizeof(WorldObject)),
                                   {"Poses", sizeof(detail::Transforms::Pose)},
                                   {"Packets", sizeof(detail::PoseRecord)}}) {
    EXPECT_GE(bytesOf(name), kCount * each) << name;
    EXPECT_LT(bytesOf(name), 5 * kCount * each) << name;
  }
}

}  // namespace
}  // namespace tercet::test
