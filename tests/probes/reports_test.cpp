#include <gtest/gtest.h>

#include <set>

#include "probes/probed_engine.h"

namespace tercet::test {
namespace {

using detail::BatchRow;
using detail::TimedStage;

class Reports : public testing::Test {
 protected:
  std::size_t bytesOf(std::string_view name) {
    engine.ask({.memory = ++engine.questions});
    engine.step();
    const detail::MemoryReport& parts = engine.reports.memory.value();
    const auto found = std::ranges::find(parts, name, &detail::MemoryPart::name);
    return found == parts.end() ? 0 : found->bytes;
  }

  WatchedDevice device;
  ProbedEngine engine{device};
  World& world = engine.world;
};

TEST_F(Reports, BatchesAgreeWithTheFrameAndHoldEachVisibleObjectOnce) {
  const MeshPtr meshes[] = {world.meshes().box(), world.meshes().sphere(0.5f, 6)};
  const Color colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1, 0.5f}};
  std::set<std::uint32_t> visible;
  for (std::size_t i = 0; i < 300; ++i) {
    const bool behind = i % 11 == 0;
    const Ref<WorldObject> object =
        engine.spawnBox(world.random().between(Vec3(-5), Vec3(5)) + Vec3(0, 0, behind ? 30 : -30));
    object->setMesh(meshes[i % 2]);
    object->setColor(colors[i % 3]);
    if (i % 5 == 0) object->setScale({-1, 1, 1});
    if (i % 7 == 0) object->setVelocity({0.1f, 0, 0});
    if (!behind) visible.insert(detail::SceneGraph::slotOf(*object));
  }
  world.setSunShadows(true);
  const detail::SceneGraph& graph = detail::WorldState::of(world).graph;

  for (const ClusterOrder order : {ClusterOrder::EffectFirst, ClusterOrder::MaterialFirst, ClusterOrder::FrontToBack}) {
    world.graphics().clusterOrder = order;
    const detail::BatchReport report = engine.survey();
    const FrameStats stats = engine.renderer.stats();
    std::size_t draws = 0, triangles = 0, shadows = 0;
    float lastDepth = -1000;
    for (const BatchRow& row : report.rows) {
      draws += row.draws;
      triangles += row.triangles;
      shadows += row.kind == BatchRow::Kind::Shadows ? 1 : 0;
      if (row.kind != BatchRow::Kind::Objects) continue;
      for (const std::uint32_t slot : std::span(report.objects).subspan(row.firstObject, row.instances)) {
        const auto& object = dynamic_cast<const Geometry&>(*graph.object(slot));
        EXPECT_EQ(object.renderer(), graph.renderers[row.look]);
        EXPECT_EQ(row.mirrored, object.scale().x < 0);
        EXPECT_EQ(row.blended, object.material()->color.a < 1);
        EXPECT_EQ(row.triangles, row.instances * object.mesh()->triangleCount());
        if (row.blended) {
          EXPECT_LE(std::exchange(lastDepth, object.position().z), object.position().z + 1e-3f);
        }
      }
    }
    EXPECT_EQ(report.objects.size(), visible.size());
    EXPECT_EQ(std::set(report.objects.begin(), report.objects.end()), visible);
    EXPECT_EQ(std::tuple(draws, triangles, shadows), std::tuple(stats.draws, stats.triangles, stats.shadowViews));
    EXPECT_GT(shadows, 0u);

    const FrameStats unwatched = engine.renderer.draw(0, 100, 100);
    EXPECT_EQ(std::pair(unwatched.draws, unwatched.triangles), std::pair(stats.draws, stats.triangles));
  }
}

TEST_F(Reports, EachBatchSaysWhatChangedFromTheOneBefore) {
  const MaterialPtr red = world.materials().color({1, 0, 0});
  const auto secondRowWith = [&](const MeshRenderer& renderer, float scale) {
    const Ref<WorldObject> first = engine.spawnBox({}), second = engine.spawnBox({});
    first->setMaterial(red);
    second->setRenderer(renderer);
    second->setScale(scale);
    const detail::BatchReport report = engine.survey();
    first->destroy();
    second->destroy();
    return int{report.rows.at(1).changes};
  };
  const MeshPtr box = world.meshes().box();
  EXPECT_EQ(secondRowWith({world.meshes().box(Vec3(2)), nullptr, red}, 1), 0);
  EXPECT_EQ(secondRowWith({box, nullptr, red}, -1), BatchRow::kStates);
  EXPECT_EQ(secondRowWith({box, nullptr, world.materials().color({0, 1, 0})}, 1), BatchRow::kMaterial);
  EXPECT_NE(secondRowWith({box, world.effects().unlit(), red}, 1) & BatchRow::kShader, 0);
}

TEST_F(Reports, EachPassIsABatchOfTheSameObjects) {
  const EffectPtr effect = world.effects()
                               .create("twice.fx", R"(
    float4x4 toClip : WorldViewProjection;
    float4 place(float4 position : POSITION) : POSITION { return mul(position, toClip); }
    float4 shade(uniform float grey) : COLOR { return grey; }
    technique Twice {
      pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(0); }
      pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(1); }
    })")
                               .value();
  for (int i = 0; i < 3; ++i) engine.spawnBox({})->setEffect(effect);
  const detail::BatchReport report = engine.survey();
  ASSERT_EQ(report.rows.size(), 2u);
  for (std::uint32_t pass = 0; pass < 2; ++pass)
    EXPECT_EQ(std::pair(report.rows[pass].pass, report.rows[pass].instances), std::pair(pass, 3u));
}

TEST_F(Reports, AreMadeOnceForEachQuestionAndNeverUnasked) {
  engine.spawnBox({});
  const auto silent = [&] {
    engine.step();
    return !engine.reports.batches && !engine.reports.memory && !engine.reports.boxes;
  };
  EXPECT_TRUE(silent());
  EXPECT_TRUE(engine.reports.laps.empty());

  engine.ask({.batches = 1, .memory = 2});
  engine.step();
  EXPECT_TRUE(engine.reports.batches && engine.reports.memory);
  EXPECT_TRUE(silent());
  EXPECT_FALSE(engine.reports.laps.empty());

  engine.ask({.bounds = true, .batches = 3});
  engine.returns.reports.withdraw();
  EXPECT_TRUE(silent());
  EXPECT_TRUE(engine.reports.laps.empty());
}

TEST_F(Reports, TimingsNameEveryStageInOrderAndGiveTheBytes) {
  std::vector<Ref<WorldObject>> boxes(10);
  for (Ref<WorldObject>& box : boxes) box = engine.spawnBox({});
  engine.step();
  engine.ask({});
  for (const Ref<WorldObject>& box : boxes) box->move({0.1f, 0, 0});
  const FrameStats stats = engine.step();

  ASSERT_EQ(engine.reports.runs.size(), 2u);
  const detail::TimedRun tick = engine.reports.runs[0], frame = engine.reports.runs[1];
  EXPECT_EQ(std::tuple(tick.number, tick.objects, tick.bytes), std::tuple(2u, 10u, 10 * sizeof(detail::PoseRecord)));
  EXPECT_EQ(std::tuple(frame.number, frame.objects, frame.bytes), std::tuple(2u, 10u, stats.bytesSent));
  ASSERT_EQ(engine.reports.laps.size(), tick.laps + frame.laps);
  std::set<TimedStage> stages;
  detail::Clock::time_point last = engine.reports.laps[0].start;
  for (std::size_t i = 0; i < engine.reports.laps.size(); ++i) {
    const detail::Lap& lap = engine.reports.laps[i];
    EXPECT_EQ(lap.stage < TimedStage::Apply, i < tick.laps);
    EXPECT_TRUE(last <= lap.start && lap.start <= lap.end);
    last = lap.end;
    stages.insert(lap.stage);
  }
  EXPECT_EQ(stages.size(), detail::kTimedStages);
}

TEST_F(Reports, MemoryGrowsWithWhatIsHeld) {
  engine.spawnBox({});
  const std::size_t partitions = bytesOf("Partitions"), textures = bytesOf("Textures");
  constexpr std::size_t kCount = 3000;
  for (std::size_t i = 0; i < kCount; ++i) engine.spawnBox(world.random().between(Vec3(-5, -5, -40), Vec3(5, 5, -20)));
  EXPECT_GT(bytesOf("Partitions"), partitions + (kCount - 1024) * sizeof(Aabb));
  EXPECT_GE(bytesOf("Instances, lights"), kCount * sizeof(detail::Affine));
  EXPECT_GT(bytesOf("Copy of the scene"),
            kCount * (sizeof(detail::MovingPoses::Pose) + sizeof(detail::RenderScene::Object)));

  const std::size_t geometry = bytesOf("Geometry");
  const Ref<WorldObject> ball = engine.spawnBox({});
  ball->setMesh(world.meshes().sphere());
  const auto image = std::make_shared<const Image>(Image{64, 64, std::vector<Pixel>(4096)});
  ball->setMaterial(world.materials().create({.colorMap = {image}}));
  EXPECT_GT(bytesOf("Geometry"), geometry + ball->mesh()->vertexCount() * 2 * sizeof(Vec3));
  EXPECT_NEAR(static_cast<double>(bytesOf("Textures") - textures), 4096 * 4 * 4 / 3.0, 16) << "with its mipmaps";

  EXPECT_EQ(bytesOf("Shadows, targets"), 0u);
  world.setSunShadows(true);
  for (const std::size_t size : {128u, 64u}) {
    world.graphics().shadowSize = static_cast<int>(size);
    EXPECT_EQ(bytesOf("Shadows, targets"), 4 * size * size * sizeof(float));
  }
}

}  // namespace
}  // namespace tercet::test
