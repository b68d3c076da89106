#include "debugger/user.h"

namespace tercet::test {
namespace {

class Handles : public testing::Test, protected User {
 protected:
  Handles() {
    world.camera()->setPosition({4, 3, 6});
    world.camera()->lookAt(Vec3(0));
    open();
    select(crate);
  }

  // From a place on a grip to another place, both in the world.
  void pull(Vec3 from, Vec3 to) {
    const auto& view = shell().view();
    drag(view.worldToScreen(from).value(), view.worldToScreen(to).value());
  }
  float reach() { return shell().view().metresPerPixel(selected()->worldPosition()) * 84; }
  void expectNear(Vec3 actual, Vec3 expected) {
    EXPECT_LT(glm::distance(actual, expected), 0.005f) << actual.x << ' ' << actual.y << ' ' << actual.z;
  }

  Ref<WorldObject> crate = box("crate", Vec3(0));
};

TEST_F(Handles, AnArrowMovesAlongItsAxisInOneStepOfTheHistory) {
  const Vec3 grip = kRight * (0.8f * reach());
  send({InputEvent::mouseMove(*shell().view().worldToScreen(grip), {}), InputEvent::press(Key::MouseLeft)});
  for (const float metres : {0.5f, 2.0f, 1.25f})
    send({InputEvent::mouseMove(*shell().view().worldToScreen(grip + kRight * metres), {})});
  send({InputEvent::release(Key::MouseLeft)});
  EXPECT_NEAR(crate->position().x, 1.25, 0.02);
  EXPECT_EQ(crate->position().y, 0);
  EXPECT_EQ(crate->position().z, 0);

  tap({Key::LeftCtrl, Key::Z});
  EXPECT_EQ(crate->position(), Vec3(0));
  EXPECT_EQ(editor.undoLabel(), "");
  tap({Key::LeftCtrl, Key::Y});
  EXPECT_NEAR(crate->position().x, 1.25, 0.02);
}

TEST_F(Handles, ASquareMovesInItsPlaneAndCtrlSnaps) {
  const Vec3 grip = Vec3(0.4f, 0, 0.4f) * reach();
  send({InputEvent::press(Key::LeftCtrl)});
  pull(grip, grip + Vec3(1.06f, 0, -0.7f));
  EXPECT_EQ(crate->position(), Vec3(1, 0, -0.75f));
}

TEST_F(Handles, AClickOnAGripIsNoEditAndEscapeTakesADragBack) {
  click("handle y");
  EXPECT_EQ(editor.undoLabel(), "");
  EXPECT_EQ(selected(), crate);

  send({InputEvent::press(Key::MouseLeft), InputEvent::mouseMove(at("handle y") - Vec2(0, 50), {})});
  EXPECT_GT(crate->position().y, 0.5f);
  tap({Key::Escape});
  send({InputEvent::mouseMove({600, 100}, {}), InputEvent::release(Key::MouseLeft)});
  EXPECT_EQ(crate->position(), Vec3(0));
  EXPECT_EQ(editor.undoLabel() + editor.redoLabel(), "");
  EXPECT_EQ(selected(), crate);
}

TEST_F(Handles, LocalAxesFollowTheObjectBelowATurnedAndScaledParent) {
  const Ref<Node> parent = world.spawn<Node>("parent");
  parent->setTransform({Vec3(0), axisAngle(kUp, 0.5f), Vec3(2)});
  parent->attach(crate);
  tap({Key::X});
  click("Snap (or hold Ctrl)");
  const Vec3 grip = crate->right() * (0.8f * reach());
  pull(grip, grip + crate->right());
  expectNear(crate->position(), {0.5f, 0, 0});
}

TEST_F(Handles, ARingTurnsTheSameWayBelowAMirror) {
  tap({Key::E});
  click("Snap (or hold Ctrl)");
  for (const float mirror : {1.0f, -1.0f}) {
    const Ref<Node> parent = world.spawn<Node>();
    parent->setScale({mirror, 1, 1});
    parent->attach(crate);
    crate->setRotation(kNoRotation);
    const Vec3 grip = glm::normalize(Vec3(1, 0, 2)) * (0.95f * reach());
    pull(grip, axisAngle(kUp, radians(47.0f)) * grip);
    expectNear(crate->worldMatrix() * Vec4(kForward, 0), axisAngle(kUp, radians(45.0f)) * kForward);
    EXPECT_EQ(crate->position(), Vec3(0));
  }
}

TEST_F(Handles, KnobsScaleOneAxisOrAllAndNeverToNothing) {
  tap({Key::R});
  click("Snap (or hold Ctrl)");
  pull(kUp * reach(), kUp * (1.5f * reach()));
  expectNear(crate->scale(), {1, 1.5f, 1});
  drag(at("handle center"), at("handle center") + Vec2(100, 0));
  expectNear(crate->scale(), {2, 3, 2});
  pull(kRight * reach(), -kRight * reach());
  EXPECT_GT(crate->scale().x, 0);
}

TEST_F(Handles, SeveralObjectsMoveTogetherAndAChildOnlyOnce) {
  const Ref<WorldObject> other = box("other", {-2, 0, 0}), child = box("child", {0, 0, -2});
  crate->attach(child);
  select(other);
  shell().selection().toggle(child);
  shell().selection().toggle(crate);
  click("Snap (or hold Ctrl)");
  pull(kUp * (0.8f * reach()), kUp * (0.8f * reach() + 1));
  EXPECT_EQ(other->position(), Vec3(-2, 1, 0));
  EXPECT_EQ(child->worldPosition(), Vec3(0, 1, -2));
  tap({Key::LeftCtrl, Key::Z});
  EXPECT_EQ(other->position().y + crate->position().y, 0);
}

TEST_F(Handles, TheGameMayDestroyWhatIsBeingDragged) {
  send({InputEvent::mouseMove(at("handle x"), {}), InputEvent::press(Key::MouseLeft),
        InputEvent::mouseMove({700, 300}, {})});
  crate->destroy();
  engine.tick(2);
  const Ref<WorldObject> heir = box("heir", Vec3(0));
  send({InputEvent::mouseMove({500, 300}, {}), InputEvent::release(Key::MouseLeft)});
  EXPECT_EQ(heir->position(), Vec3(0));
  EXPECT_FALSE(selected());
}

}  // namespace
}  // namespace tercet::test
