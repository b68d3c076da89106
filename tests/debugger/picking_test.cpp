#include "debugger/scene/picking.h"

#include "debugger/user.h"

namespace tercet::test {
namespace {

class Picking : public testing::Test, protected User {
 protected:
  Ref<Spatial> pickAt(Vec3 point) {
    select(nullptr);
    click(at(point));
    return selected();
  }
};

TEST_F(Picking, ItFindsTheDrawnTrianglesAndNotTheirBounds) {
  const Ref<WorldObject> wall = box("wall", {0, 0, -3}), ball = world.spawn("ball");
  wall->setScale({4, 4, 1});
  ball->setMesh(world.meshes().sphere(1));
  open();
  EXPECT_EQ(pickAt({0.6f, 0.6f, 0}), ball);
  EXPECT_EQ(pickAt({0.85f, 0.85f, 0}), wall);
  EXPECT_FALSE(pickAt({3, 0, 0}));

  ball->setVisible(false);
  EXPECT_EQ(pickAt(Vec3(0)), wall);
  ball->setVisible(true);
  ball->setLayers(2);
  world.camera()->setVisibleLayers(1);
  EXPECT_EQ(pickAt(Vec3(0)), wall);
}

TEST_F(Picking, AFaceThatIsNotDrawnLetsTheRayThrough) {
  const Ref<WorldObject> crate = box("crate", {0, 0, -2}), sheet = world.spawn("sheet");
  sheet->setMesh(world.meshes().plane({3, 3}));
  sheet->setRotation(axisAngle(kRight, -kPi / 2));
  open();
  EXPECT_EQ(pickAt(Vec3(0)), crate);
  sheet->setEffect(world.effects().lit(RenderState::Opaque | RenderState::TwoSided));
  EXPECT_EQ(pickAt(Vec3(0)), sheet);
}

TEST_F(Picking, TheHudHasNoIconsToGetInTheWay) {
  const Ref<WorldObject> crate = box("crate", Vec3(0));
  world.hud().bar(1, {.over = crate, .lift = 1});
  world.hud().menu()->add("Play");
  open();
  EXPECT_EQ(pickAt(Vec3(0)), crate);
}

TEST_F(Picking, LightsCamerasAndLinesNeedNoSurface) {
  const Ref<PointLight> lamp = world.spawn<PointLight>("lamp");
  const Ref<Camera> spare = world.spawn<Camera>("spare");
  const Ref<WorldObject> wire = world.spawn("wire");
  lamp->setPosition({-2, 1, 0});
  spare->setPosition({2, 1, 0});
  wire->setMesh(world.meshes().create({.positions = {{-1, -1, 0}, {1, -1, 0}}, .topology = Topology::Lines}));
  open();
  EXPECT_EQ(pickAt({-2, 1, 0}), lamp);
  EXPECT_EQ(pickAt({2, 1, 0}), spare);
  EXPECT_EQ(pickAt({0.5f, -1, 0}), wire);
  EXPECT_FALSE(pickAt({0.5f, -1.3f, 0}));
}

TEST_F(Picking, AnAnimatedMeshIsFoundWhereItIsPosed) {
  const MeshPtr cube = world.meshes().box();
  const AnimationTrack slide{.node = 0, .times = {0, 1}, .values = {0, 0, 0, 4, 0, 0}};
  const ModelPtr model = world.meshes().createModel({.meshes = {{cube->parts()[0]}},
                                                     .nodes = {{.name = "cube", .mesh = 0}},
                                                     .animations = {{.name = "slide", .end = 1, .tracks = {slide}}}});
  const Ref<WorldObject> actor = world.spawn("actor");
  actor->setMesh(model->animated());
  actor->animator().play("slide", {.from = 0.5f});
  open();
  EXPECT_EQ(pickAt({2, 0, 0}), actor);
  EXPECT_FALSE(pickAt(Vec3(0)));
}

TEST_F(Picking, ItAgreesWithRaysAgainstCollidersOfTheSameShape) {
  Random random(3);
  const auto vector = [&](float reach) {
    return Vec3(random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach));
  };
  Ref<Node> parent = world.root();
  for (int i = 0; i < 60; ++i) {
    const Ref<WorldObject> crate = box({}, vector(3) - Vec3(0, 0, 3));
    crate->setRotation(axisAngle(vector(1), random.between(0, 6)));
    crate->setScale(random.between(0.4f, 1.2f));
    crate->setCollider({.shape = Shape::box(Vec3(1))});
    parent->attach(crate, Keep::WorldPose);
    parent = i % 3 == 2 ? world.root() : Ref<Node>(crate);
  }
  open();
  const detail::SceneView& view = shell().view();
  int hits = 0;
  for (int i = 0; i < 300; ++i) {
    const Ray ray =
        view.screenToRay(view.corner() + view.size() * Vec2(random.between(0.3f, 0.7f), random.between(0.2f, 0.8f)));
    const std::optional<detail::Pick> pick = detail::pickMesh(world, view, ray);
    const std::optional<Hit> hit = world.collision().raycast(ray);
    ASSERT_EQ(pick.has_value(), hit.has_value()) << i;
    if (!hit) continue;
    ++hits;
    EXPECT_EQ(pick->object, hit->object);
    EXPECT_NEAR(pick->distance, hit->distance, 1e-3);
    EXPECT_GT(glm::dot(pick->normal, hit->normal), 0.999f);
  }
  EXPECT_GT(hits, 100);
}

}  // namespace
}  // namespace tercet::test
