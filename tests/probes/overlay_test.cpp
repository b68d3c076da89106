#include <gtest/gtest.h>

#include "platform/display.h"
#include "probes/probed_engine.h"

namespace tercet::test {
namespace {

using detail::UiFrame;

constexpr Pixel kBlack{0, 0, 0}, kWhite{255, 255, 255}, kRed{255, 0, 0}, kGreen{0, 255, 0};

// Its atlas is white, with the left half solid and the right half clear.
UiFrame openUi(Vec2 size) {
  return {.size = size, .atlas = std::make_shared<const Image>(Image{2, 1, {kWhite, {255, 255, 255, 0}}})};
}

void addQuad(UiFrame& ui, Vec2 min, Vec2 max, Pixel color, glm::ivec4 clip, float u = 0.25f) {
  const auto first = static_cast<std::uint32_t>(ui.vertices.size());
  for (const Vec2 corner : {min, Vec2(max.x, min.y), max, Vec2(min.x, max.y)})
    ui.vertices.push_back({corner, {u, 0.5f}, color});
  ui.draws.push_back({static_cast<std::uint32_t>(ui.indices.size()), 6, {clip.x, clip.y}, {clip.z, clip.w}});
  ui.indices.insert(ui.indices.end(), {first, first + 1, first + 2, first, first + 3, first + 2});  // both windings
}

// The box around the pixels of one colour: left, top, right and bottom, the last two just outside.
glm::ivec4 extentOf(const Image& picture, Pixel color) {
  glm::ivec4 box(picture.width, picture.height, 0, 0);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (picture.at(x, y) == color)
        box = {std::min(box.x, x), std::min(box.y, y), std::max(box.z, x + 1), std::max(box.w, y + 1)};
    }
  }
  return box;
}

// A metre is ten pixels, and the origin is in the middle.
class Overlay : public testing::Test {
 protected:
  Overlay() {
    world.setBackground({0, 0, 0});
    world.graphics().antialiasing = Antialiasing::Off;
    world.camera()->setOrthographic(8);
  }

  Image picture(const UiFrame& ui = {}) {
    engine.step(ui);
    return display->device().readFrame();
  }

  void spawnRed(Vec3 position, float size) {
    const Ref<WorldObject> box = engine.spawnBox(position);
    box->setScale(size);
    box->setMaterial(world.materials().create({.color = {1, 0, 0}, .unlit = true}));
  }

  static constexpr glm::ivec4 kWhole{0, 0, 80, 80}, kNowhere{80, 80, 0, 0};
  std::unique_ptr<detail::Display> display = detail::openDisplay({.headless = true}).value();
  ProbedEngine engine{display->device(), 80};
  World& world = engine.world;
};

TEST_F(Overlay, CoversExactlyItsPixelsWithinEachScissor) {
  spawnRed({0, 0, 0}, 9);
  UiFrame ui = openUi({80, 80});
  addQuad(ui, {4, 6}, {30, 20}, kGreen, {10, 0, 80, 15});
  addQuad(ui, {40, 50}, {70, 60}, {30, 90, 200}, kWhole);
  addQuad(ui, {0, 0}, {80, 80}, kWhite, kWhole, 0.75f);
  const Image drawn = picture(ui);
  EXPECT_EQ(extentOf(drawn, kGreen), glm::ivec4(10, 6, 30, 15));
  EXPECT_EQ(extentOf(drawn, {30, 90, 200}), glm::ivec4(40, 50, 70, 60));
  EXPECT_EQ(std::ranges::count(drawn.pixels, kRed), 80 * 80 - 20 * 9 - 30 * 10);

  EXPECT_EQ(std::ranges::count(picture().pixels, kRed), 80 * 80) << "once closed";
}

TEST_F(Overlay, BlendsThePicturesOwnBytes) {
  UiFrame ui = openUi({80, 80});
  addQuad(ui, {0, 0}, {80, 80}, {255, 255, 255, 128}, kWhole);
  for (const bool gamma : {true, false}) {
    world.graphics().gamma = gamma;
    EXPECT_NEAR(picture(ui).at(40, 40).r, 128, 1) << gamma;
  }
}

TEST_F(Overlay, LaidOutForAnotherSizeIsStretched) {
  UiFrame ui = openUi({40, 20});
  addQuad(ui, {0, 0}, {20, 10}, kGreen, {5, 2, 40, 20});
  EXPECT_EQ(extentOf(picture(ui), kGreen), glm::ivec4(10, 8, 40, 40));
}

TEST_F(Overlay, ShrinksTheGameIntoTheSceneAndObeysTheFreeCamera) {
  spawnRed({0, 0, 0}, 4);
  UiFrame ui = openUi({80, 80});
  ui.scene = {{0.5f, 0}, {0.5f, 0.5f}};
  EXPECT_EQ(extentOf(picture(ui), kRed), glm::ivec4(50, 10, 70, 30));

  ui.camera = {.position = {2, 0, 5}, .lens = world.camera()->lens()};
  EXPECT_EQ(extentOf(picture(ui), kRed), glm::ivec4(40, 10, 60, 30));
  EXPECT_EQ(world.camera()->position(), Vec3(0, 0, 5));
  EXPECT_EQ(extentOf(picture(), kRed), glm::ivec4(20, 20, 60, 60));
}

TEST_F(Overlay, DrawsRequestedLinesFaintlyWhereTheyAreHidden) {
  spawnRed({0, 0, 0}, 2);
  const std::vector<detail::LineVertex> line{{{-3, 0.05f, -2}, {0, 1, 0}}, {{3, 0.05f, -2}, {0, 1, 0}}};
  engine.ask({.lines = std::make_shared<const std::vector<detail::LineVertex>>(line)});
  const Image drawn = picture();
  EXPECT_EQ(drawn.at(20, 39), kGreen);
  EXPECT_GT(drawn.at(40, 39).g, 20);
  EXPECT_GT(drawn.at(40, 39).r, drawn.at(40, 39).g);
  EXPECT_EQ(drawn.at(20, 41), kBlack);
}

TEST_F(Overlay, ShowsALabelAboveItsPointForOneTickWithNoDebugger) {
  spawnRed({0, 0, 0}, 9);
  world.debug().label({1, -2, -20}, "HI", {0, 1, 0});
  const glm::ivec4 box = extentOf(picture(), kGreen);
  EXPECT_NEAR(box.x + box.z, 2 * 50, 3);
  EXPECT_EQ(box.w - box.y, 7);
  EXPECT_NEAR(box.w, 57, 3);
  EXPECT_EQ(extentOf(picture(), kGreen), kNowhere);
}

TEST_F(Overlay, LabelsLastTheirOwnTimesAndKeepTheirOwnWords) {
  world.debug().label({0, 0, 0}, "stays", {0, 1, 0});
  const Image alone = picture();
  world.debug().label({0, 2, 0}, "a longer one that goes");
  world.debug().label({0, 0, 0}, "stays", {0, 1, 0}, 3 * world.tickSeconds());
  EXPECT_NE(picture().pixels, alone.pixels);
  EXPECT_EQ(picture().pixels, alone.pixels);
  EXPECT_EQ(picture().pixels, alone.pixels);
  EXPECT_EQ(extentOf(picture(), kGreen), kNowhere);
}

TEST_F(Overlay, LabelsTakeAnyBytesAndAnyPlace) {
  world.debug().label({0, 0, 0}, "T?r ?\n?%s");
  const Image plain = picture();
  world.debug().label({0, 0, 0}, "T\xc3\xbcr\t\x01\r\n\xff%s");
  for (const Vec3 unseen : {Vec3(0, 0, 9), Vec3(NAN), Vec3(INFINITY, 0, 0)}) world.debug().label(unseen, "unseen");
  world.debug().label({0, 0, 0}, "\r");
  EXPECT_EQ(picture().pixels, plain.pixels);

  std::string every(1000, ' ');
  for (std::size_t i = 0; i < every.size(); ++i) every[i] = static_cast<char>(i);
  world.debug().label({0, 0, 0}, every);
  EXPECT_NE(extentOf(picture(), kWhite), kNowhere);
}

TEST(OverlayShader, IsMadeOnceWhenFirstNeededAndBetweenFrames) {
  WatchedDevice device;
  ProbedEngine engine(device);
  engine.step();
  EXPECT_EQ(device.programs, 0);
  EXPECT_EQ(device.passes, 1);

  UiFrame ui = openUi({100, 100});
  addQuad(ui, {0, 0}, {9, 9}, kWhite, {0, 0, 100, 100});
  for (int i = 0; i < 2; ++i) engine.step(ui);
  EXPECT_EQ(device.programs, 1);
  EXPECT_EQ(device.programsInFrames, 0);
  EXPECT_EQ(device.passes, 2);
}

}  // namespace
}  // namespace tercet::test
