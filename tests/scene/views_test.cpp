#include "pictures/studio.h"

namespace tercet::test {
namespace {

class Views : public testing::Test, protected Studio {
 protected:
  // It sees 8 metres from top to bottom around `middle`.
  Ref<Camera> cameraAt(Vec2 middle) {
    const Ref<Camera> camera = world.spawn<Camera>();
    camera->setOrthographic(8);
    camera->setPosition({middle, 5});
    world.addCamera(camera);
    return camera;
  }

  Ref<WorldObject> screen(const ImagePtr& image) {
    const Ref<WorldObject> object =
        add({squareMesh, nullptr, world.materials().create({.unlit = true, .colorMap = {image}})});
    object->setScale(Vec3(4));
    return object;
  }
};

TEST_F(Views, ASplitScreenShowsEachCameraUnstretchedInItsOwnHalf) {
  card(kRed);
  card(kGreen, {100, 2, 0});
  world.camera()->setViewport({.size = {0.5f, 1}});
  const Ref<Camera> second = cameraAt({100, 0});
  second->setViewport({.position = {0.5f, 0}, .size = {0.5f, 1}});
  shoot();
  EXPECT_TRUE(shows(picture.at(16, 32), kRed));
  EXPECT_TRUE(shows(picture.at(48, 16), kGreen));
  EXPECT_EQ(count(kRed), kCardPixels);
  EXPECT_EQ(count(kGreen), kCardPixels);
  EXPECT_EQ(engine.draw().visibleObjects, 2u);

  EXPECT_LT(glm::distance(second->worldToScreen({100, 2, 0}).value(), Vec2(48, 16)), 1e-3f);
  EXPECT_LT(glm::distance(Vec2(second->screenToRay({48, 16}).origin), Vec2(100, 2)), 1e-3f);

  second->destroy();
  shoot();
  EXPECT_EQ(count(kGreen), 0);
}

TEST_F(Views, AnInsetCoversWhatIsUnderItUnlessItsBackgroundIsClear) {
  card(kRed, {0, 0, 4})->setScale(Vec3(4));
  card(kGreen, {100, 0, 0});
  const Ref<Camera> inset = cameraAt({100, 0});
  inset->setViewport({.size = Vec2(0.5f)});
  shoot();
  EXPECT_EQ(count(kGreen), kCardPixels / 4);
  EXPECT_EQ(count(kBlack), (kAllPixels - kCardPixels) / 4);
  EXPECT_TRUE(shows(picture.at(2, 2), kBlack));

  inset->setBackground(kBlue);
  shoot();
  EXPECT_EQ(count(kBlue), (kAllPixels - kCardPixels) / 4);

  inset->setBackground(Color{0, 0, 0, 0});
  shoot();
  EXPECT_EQ(count(kRed), kAllPixels - kCardPixels / 4);

  world.removeCamera(inset);
  shoot();
  EXPECT_EQ(count(kRed), kAllPixels);
}

TEST_F(Views, AnImageShowsItsCameraUprightInTheSameFrame) {
  for (const Antialiasing antialiasing : {Antialiasing::Off, Antialiasing::On}) {
    world.graphics().antialiasing = antialiasing;
    const Ref<WorldObject> subject = card({0.5f, 0, 0}, {98, 2, 0});
    const Ref<Camera> watcher = cameraAt({100, 0});
    watcher->setBackground(kBlue);
    const Ref<WorldObject> monitor = screen(watcher->drawToImage(64, 64));
    shoot();
    EXPECT_TRUE(shows(at(-2, 2), {0.5f, 0, 0}));
    EXPECT_EQ(count(kBlue), kAllPixels - kCardPixels);

    subject->teleport({102, -2, 0});
    shoot();
    EXPECT_TRUE(shows(at(2, -2), {0.5f, 0, 0}));
    EXPECT_TRUE(shows(at(-2, 2), kBlue));
    for (const Ref<Node> used : std::initializer_list<Ref<Node>>{subject, watcher, monitor}) used->destroy();
  }
}

TEST_F(Views, ACameraCanGoBackFromItsImageToTheScreen) {
  const Ref<Camera> watcher = cameraAt({100, 0});
  watcher->setBackground(kBlue);
  const ImagePtr image = watcher->drawToImage(64, 64);
  shoot();
  EXPECT_EQ(count(kBlue), 0);
  watcher->drawToScreen();
  shoot();
  EXPECT_EQ(count(kBlue), kAllPixels);
}

TEST_F(Views, ACameraThatSeesItsOwnImageSeesTheFrameBefore) {
  const Ref<Camera> watcher = cameraAt({0, 0});
  watcher->setBackground(kBlue);
  screen(watcher->drawToImage(64, 64))->setScale(Vec3(2));
  shoot();
  EXPECT_TRUE(shows(at(1.5f, 0), kBlue));
  EXPECT_TRUE(shows(at(0.75f, 0), kBlack));
  shoot();
  EXPECT_TRUE(shows(at(0.75f, 0), kBlue));
}

TEST_F(Views, AViewportOutsideThePictureStopsTheProgram) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(world.camera()->setViewport({.size = {640, 480}}), "in fractions of it");
}

}  // namespace
}  // namespace tercet::test
