#include <gmock/gmock.h>

#include "debugger/graphs/batch_sharing.h"
#include "probes/probed_engine.h"

namespace tercet::test {
namespace {

using Why = detail::Obstacle::Kind;
using testing::ElementsAre;
using testing::HasSubstr;

class Sharing : public testing::Test {
 protected:
  std::vector<Why> obstacles() {
    words.clear();
    std::vector<Why> kinds;
    for (const detail::Obstacle& obstacle : detail::obstaclesToSharing(engine.survey(), *front, *back)) {
      kinds.push_back(obstacle.kind);
      words += obstacle.text;
    }
    return kinds;
  }

  WatchedDevice device;
  ProbedEngine engine{device};
  World& world = engine.world;
  Ref<WorldObject> front = engine.spawnBox({0, 0, 0}, "near"), back = engine.spawnBox({0, 0, -200}, "far {} %s");
  std::string words;
};

TEST_F(Sharing, LikeObjectsShareWhetherOrNotTheyMove) {
  EXPECT_THAT(obstacles(), ElementsAre());
  back->setVelocity({1, 0, 0});
  EXPECT_THAT(obstacles(), ElementsAre());
}

TEST_F(Sharing, ParametersOfItsOwnDoNotPartAnObjectFromTheRest) {
  const EffectPtr effect = world.effects()
                               .create("tinted", R"(
    #include "tercet.hlsli"
    float4 tint;
    float4 vertexMain(Vertex v) : SV_Position { return clipPosition(worldPosition(v)); }
    float4 pixelMain() : SV_Target { return tint; })")
                               .value();
  for (const Ref<WorldObject>& object : {front, back}) object->setEffect(effect);
  ASSERT_TRUE(back->setParameter("tint", Vec4(1)));
  EXPECT_THAT(obstacles(), ElementsAre());
}

TEST_F(Sharing, NamesEachAssetThatDiffers) {
  back->setMesh(world.meshes().sphere());
  EXPECT_THAT(obstacles(), ElementsAre(Why::Mesh));
  back->setMaterial(world.materials().create({.name = "brass"}));
  back->setEffect(world.effects().unlit());
  EXPECT_THAT(obstacles(), ElementsAre(Why::Mesh, Why::Material, Why::Effect));
  EXPECT_THAT(words, HasSubstr("plain white and brass"));
}

TEST_F(Sharing, TellsApartMaterialsThatLookAlike) {
  for (const Ref<WorldObject>& object : {front, back}) object->setMaterial(world.materials().create({.name = "brass"}));
  EXPECT_THAT(obstacles(), ElementsAre(Why::Material));
  EXPECT_THAT(words, HasSubstr("two separate materials"));
}

TEST_F(Sharing, NamesLevelsOfDetail) {
  const MeshPtr mesh = world.meshes().create({.positions = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}},
                                              .normals = std::vector<Vec3>(4, Vec3(0, 0, 1)),
                                              .indices = {0, 1, 2, 0, 2, 3},
                                              .detailLevels = {{{0, 1, 2}, 0.5f}}});
  for (const Ref<WorldObject>& object : {front, back}) object->setMesh(mesh);
  EXPECT_THAT(obstacles(), ElementsAre(Why::Level));
  EXPECT_THAT(words, HasSubstr("0 and 1"));
}

TEST_F(Sharing, NamesTheOneThatAParentMirrors) {
  const Ref<Node> mirror = world.spawn<Node>();
  mirror->setScale({-1, 1, 1});
  mirror->attach(back, back->position());
  EXPECT_THAT(obstacles(), ElementsAre(Why::Mirrored));
  EXPECT_THAT(words, HasSubstr("far {} %s is mirrored"));
}

TEST_F(Sharing, BlendedObjectsShareUntilAnotherComesBetween) {
  for (const Ref<WorldObject>& object : {front, back}) object->setColor({1, 1, 1, 0.5f});
  EXPECT_THAT(obstacles(), ElementsAre());
  engine.spawnBox({0, 0, -9})->setColor({1, 0, 0, 0.5f});
  EXPECT_THAT(obstacles(), ElementsAre(Why::BlendedOrder));
}

TEST_F(Sharing, SaysWhyOneIsNotDrawn) {
  const auto because = [&] {
    EXPECT_THAT(obstacles(), ElementsAre(Why::NotVisible));
    return words;
  };
  back->setPosition({0, 0, 50});
  EXPECT_THAT(because(), HasSubstr("was culled"));
  const Ref<Node> drawer = world.spawn<Node>("drawer");
  drawer->attach(back);
  drawer->setVisible(false);
  EXPECT_THAT(because(), HasSubstr("below drawer, which is hidden"));
  back->setVisible(false);
  EXPECT_THAT(because(), HasSubstr("%s is hidden"));
  back->setMesh(nullptr);
  EXPECT_THAT(because(), HasSubstr("has no mesh"));
}

}  // namespace
}  // namespace tercet::test
