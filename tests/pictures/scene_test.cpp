#include <array>

#include "pictures/studio.h"

namespace tercet::test {
namespace {

struct Picture : testing::Test, Studio {};

constexpr std::array kOrders{ClusterOrder::EffectFirst, ClusterOrder::MaterialFirst, ClusterOrder::FrontToBack};

TEST_F(Picture, TheNearerHidesTheFartherWhicheverCameFirst) {
  card(kRed, {-2, 0, 1});
  card(kGreen, {-2, 0, 0});
  card(kRed, {2, 0, 0});
  card(kGreen, {2, 0, 1});
  shoot();
  EXPECT_TRUE(shows(at(-2, 0), kRed));
  EXPECT_TRUE(shows(at(2, 0), kGreen));
}

TEST_F(Picture, WithoutADepthTestAnObjectShowsThroughNearerOnes) {
  card(kRed, {0, 0, -1}, RenderState::None);
  card(kGreen);
  for (const ClusterOrder order : kOrders) {
    world.graphics().clusterOrder = order;
    shoot();
    EXPECT_TRUE(shows(at(0, 0), kRed));
  }
}

TEST_F(Picture, WithoutDepthWritingAnObjectHidesNothingDrawnLater) {
  card(kRed, {-2, 0, 1}, RenderState::DepthTest);
  card(kRed, {2, 0, 1}, RenderState::Opaque);
  for (const float x : {-2.0f, 2.0f}) card(kGreen, {x, 0, 0}, RenderState::DepthTest | RenderState::AdditiveBlend);
  shoot();
  EXPECT_TRUE(shows(at(-2, 0), {1, 1, 0}));
  EXPECT_TRUE(shows(at(2, 0), kRed));
}

TEST_F(Picture, AlphaMixesAndAdditiveAddsInLinearLight) {
  world.setBackground({0.5f, 0, 1});
  card({1, 1, 0, 0.25f}, {-2, 0, 0});
  card({1, 1, 0, 0.25f}, {2, 0, 0}, RenderState::DepthTest | RenderState::AdditiveBlend);
  shoot();
  EXPECT_TRUE(shows(at(-2, 0), {0.625f, 0.25f, 0.75f}));
  EXPECT_TRUE(shows(at(2, 0), {0.75f, 0.25f, 1}));
  EXPECT_EQ(at(-2, 0).a, 255);
  world.graphics().gamma = true;
  shoot();
  EXPECT_TRUE(shows(at(-2, 0), {0.8124f, 0.5371f, 0.8808f}));
}

TEST_F(Picture, TransparencyIsSortedWhateverTheSpawnOrder) {
  const std::array<Color, 3> colors{{{1, 0, 0, 0.5f}, {0, 1, 0, 0.5f}, {0, 0, 1, 0.5f}}};
  std::array order{0, 1, 2};
  do {
    const Ref<Node> group = world.spawn<Node>();
    for (const int i : order) group->attach(card(colors[i], {0, 0, i}));
    shoot();
    EXPECT_TRUE(shows(at(0, 0), {0.125f, 0.25f, 0.5f}));
    group->rotate(kUp, kPi);
    group->setScale({1, 1, -1});
    shoot();
    EXPECT_TRUE(shows(at(0, 0), {0.125f, 0.25f, 0.5f})) << "mirrored";
    for (const Ref<Spatial>& child : group->children()) child->setPosition(-child->position());
    shoot();
    EXPECT_TRUE(shows(at(0, 0), {0.5f, 0.25f, 0.125f})) << "in the opposite order";
    group->destroy();
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_F(Picture, HidingAParentHidesAllBelowIt) {
  const Ref<WorldObject> parent = card(kRed);
  parent->attach(card(kGreen), {2, 0, 0});
  for (const bool visible : {true, false, true}) {
    parent->setVisible(visible);
    shoot();
    EXPECT_EQ(count(kRed), visible ? kCardPixels : 0);
    EXPECT_EQ(count(kGreen), visible ? kCardPixels : 0);
  }
}

TEST_F(Picture, ACameraDrawsOnlyItsLayersWhichChildrenInherit) {
  card(kRed, {-2, 0, 0});
  const Ref<WorldObject> parent = card(kGreen);
  parent->setLayers(2);
  parent->attach(card(kBlue), {2, 0, 0});
  for (const Layers layers : {1u, 2u, 3u, 4u}) {
    world.camera()->setVisibleLayers(layers);
    shoot();
    EXPECT_EQ(count(kRed), layers & 1 ? kCardPixels : 0);
    EXPECT_EQ(count(kGreen) + count(kBlue), layers & 2 ? 2 * kCardPixels : 0);
  }
}

TEST_F(Picture, DebugLinesLastTheirTimeAndPassBehindObjects) {
  card(kBlue, {0, 0, 1});
  world.debug().line({-2, 0.06f, 0}, {2, 0.06f, 0}, kRed);
  world.debug().line({-2, 2.06f, 0}, {2, 2.06f, 0}, kGreen, 3 * world.tickSeconds());
  for (int tick = 1; tick <= 4; ++tick) {
    shoot();
    EXPECT_NEAR(count(kRed), tick == 1 ? 16 : 0, 1);
    EXPECT_NEAR(count(kGreen), tick <= 3 ? 32 : 0, 1);
  }
}

TEST_F(Picture, MeshEffectAndMaterialSwapInPlayForOneObjectAlone) {
  world.setSun(kForward, kBlack);
  const Ref<WorldObject> object = card(kRed, {-2, 0, 0});
  card(kRed, {2, 0, 0});
  shoot();
  object->setColor(kGreen);
  shoot();
  EXPECT_EQ(count(kGreen), kCardPixels);
  object->setMesh(world.meshes().box({1, 3, 1}));
  shoot();
  EXPECT_EQ(count(kGreen), 8 * 24);
  object->setEffect(world.effects().lit());
  shoot();
  EXPECT_EQ(count(kBlack), kAllPixels - kCardPixels);
  EXPECT_EQ(count(kRed), kCardPixels);
}

TEST_F(Picture, EveryClusterOrderAndPartitionGivesTheSamePicture) {
  world.camera()->setPerspective(1.2f);
  const std::array meshes{world.meshes().box(), world.meshes().sphere(0.6f, 8), world.meshes().cylinder(0.4f, 1, 6)};
  const std::array<Color, 4> colors{kRed, kGreen, kBlue, {1, 1, 0, 0.5f}};
  const Ref<Node> group = world.spawn<Node>();
  group->rotate(kUp, 0.3f);
  Random& random = world.random();
  for (int i = 0; i < 600; ++i) {
    const Ref<WorldObject> object =
        add({meshes[i % 3], i % 5 ? nullptr : world.effects().unlit(), world.materials().color(colors[i % 4])});
    object->setPose(random.between({-15, -15, -20}, {15, 15, 0}), yawPitchRoll(random.unit(), random.unit()));
    if (random.chance(0.5f)) group->attach(object);
  }
  const Image first = shoot();
  ASSERT_LT(count(kBlack), kAllPixels * 2 / 3);
  for (const auto& partition : {makeOctree, makeQuadtree, makeClusterPartition}) {
    world.setPartition(partition);
    for (const ClusterOrder order : kOrders) {
      world.graphics().clusterOrder = order;
      EXPECT_TRUE(shoot().pixels == first.pixels) << "order " << static_cast<int>(order);
    }
  }
}

TEST_F(Picture, ASpawnIsFirstDrawnWhereItWasPlaced) {
  for (const Smoothing smoothing : {Smoothing::Extrapolate, Smoothing::Interpolate}) {
    world.graphics().smoothing = smoothing;
    for (const float x : {-3.0f, 3.0f, -3.0f}) {  // each takes the slot of the one before
      const Ref<WorldObject> object = card(kRed, {x, 3, 0});
      shoot(0.5f);
      EXPECT_TRUE(shows(at(x - 0.95f, 3.95f), kRed));
      EXPECT_TRUE(shows(at(x + 0.95f, 2.05f), kRed));
      EXPECT_EQ(count(kRed), kCardPixels);
      object->destroy();
      engine.tick();
    }
  }
}

TEST_F(Picture, AssetsLastWhileTheyAreDrawnAndNoLonger) {
  std::weak_ptr<const Image> watched;
  for (const Pixel pixel : {Pixel{255, 0, 0}, Pixel{0, 255, 0}, Pixel{0, 0, 255}}) {
    Ref<WorldObject> object;
    {
      const auto image = std::make_shared<const Image>(Image{1, 1, {pixel}});
      watched = image;
      object =
          add({world.meshes().create(square()), {}, world.materials().create({.unlit = true, .colorMap = {image}})});
    }
    world.meshes().unloadUnused();
    for (int frame = 0; frame < 70; ++frame) shoot();
    object->destroy();
    engine.draw();
    EXPECT_EQ(engine.capture().at(32, 32), pixel) << "the tick that destroys it has not run";
    for (int frame = 0; frame < 70; ++frame) shoot();
    EXPECT_EQ(count(kBlack), kAllPixels);
    EXPECT_TRUE(watched.expired());
  }
}

TEST_F(Picture, TwoEnginesTakeTurnsAndOneOutlivesTheOther) {
  card(kRed);
  {
    Studio other;
    other.add({squareMesh, other.world.effects().unlit(), other.world.materials().color(kGreen)});
    for (int turn = 0; turn < 2; ++turn) {
      other.shoot();
      shoot();
      EXPECT_EQ(other.engine.capture().pixels, other.picture.pixels);
      EXPECT_EQ(other.count(kGreen), kCardPixels);
      EXPECT_EQ(count(kRed), kCardPixels);
    }
    shoot();
  }
  card(kBlue, {2, 0, 0});
  shoot();
  EXPECT_EQ(count(kRed) + count(kBlue), 2 * kCardPixels);
}

}  // namespace
}  // namespace tercet::test
