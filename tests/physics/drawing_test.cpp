#include <gtest/gtest.h>

#include "render/recorded_engine.h"
#include "support/near.h"

namespace tercet::test {
namespace {

TEST(BodyDrawing, BetweenTicksABodyIsCarriedOnByItsVelocitiesUntilItLosesThem) {
  RecordedEngine engine(10);
  const Ref<WorldObject> box = engine.spawnBox({0, 0, -10});
  box->setShape(Shape::box().centeredAt(kRight));
  box->setBody({.mass = 1, .gravityScale = 0, .angularDamping = 0});
  box->setVelocity({2, 0, 0});
  box->setAngularVelocity({0, 0, 0.5f});
  engine.tick(3);
  const Mat4 drawn = engine.draw(1).instances.at(0).world;
  engine.tick();
  EXPECT_THAT(drawn, isNear(box->worldMatrix(), 0.002f));

  box->setVelocity(Vec3(0));
  box->setAngularVelocity(Vec3(0));
  engine.tick();
  EXPECT_THAT(engine.draw(0.5f).instances.at(0).world, isNear(box->worldMatrix()));
}

}  // namespace
}  // namespace tercet::test
