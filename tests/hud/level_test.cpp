#include "hud/hud_studio.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

class HudLevels : public testing::Test {
 protected:
  // Every class, with little left at its default, and with slots that are not in the order of spawning.
  void addEverything() {
    ASSERT_TRUE((Image{2, 1, {{255, 0, 0}, {0, 0, 255}}}.savePng(folder / "icon.png")));
    Hud& hud = studio.hud;
    const Ref<HudPanel> gone = hud.group();
    const Ref<HudPanel> panel = hud.panel({.size = {600, 500}}, {.color = kBlue, .radius = 30, .border = 8});
    gone->destroy();
    studio.engine.tick();
    hud.text("Größe \"5\"\nof it", {.anchor = Anchor::Top, .offset = {0, 90}},
             {.size = 70, .bold = true, .outline = 4});
    hud.image("icon.png", {.anchor = Anchor::Left, .size = {200, 0}}, {.radius = 20, .angle = 0.5f});
    hud.bar(0.3f, {.size = {200, 40}, .over = studio.world.spawn("tank"), .lift = -8}, {.fill = BarFill::Leftwards});
    const Ref<HudMenu> menu = hud.menu({.anchor = Anchor::Bottom, .parent = panel}, {.textSize = 40, .maxRows = 2});
    menu->add("Play");
    menu->add("Load")->setEnabled(false);
    menu->addSetting("Volume", "5");
    menu->select(2);
  }

  ScratchFolder folder;
  HudStudio studio{folder.path()};
};

TEST_F(HudLevels, AMenuAndACounterDriveTextWithNoCode) {
  folder.write("hud.json", R"({"version": 1, "objects": [
    {"class": "counter", "name": "score",
     "connections": [{"output": "OnChanged", "target": "shown", "input": "SetNumber"}]},
    {"class": "hud_text", "name": "shown", "properties": {"anchor": "topRight", "textSize": 200, "color": "#00ff00"}},
    {"class": "hud_menu", "children": [
      {"class": "hud_menu_item", "properties": {"label": "More"},
       "connections": [{"output": "OnChosen", "target": "score", "input": "Add", "parameter": 25}]}]}]})");
  const auto loaded = loadLevel(studio.world, "hud.json");
  ASSERT_TRUE(loaded) << loaded.error().message();
  studio.engine.send(InputEvent::press(Key::Enter));
  EXPECT_GT(studio.shootPatch(kGreen).left, 250);
  EXPECT_EQ(studio.world.find<HudText>("shown")->text(), "25");
}

TEST_F(HudLevels, ASavedLevelLooksTheSame) {
  addEverything();
  studio.shoot();
  ASSERT_TRUE(saveLevel(studio.world, "saved.json"));
  HudStudio other(folder.path());
  const auto loaded = loadLevel(other.world, "saved.json");
  ASSERT_TRUE(loaded) << loaded.error().message();
  EXPECT_TRUE(other.shoot().pixels == studio.picture.pixels);
}

TEST_F(HudLevels, ASavedGameLooksTheSameAndGoesOnTheSame) {
  addEverything();
  studio.hud.group()->destroy();
  const std::vector<Pixel> saved = studio.shoot().pixels;
  const std::string file = (folder / "game.save").string();
  saveGame(studio.world, file);
  const auto playOn = [](HudStudio& on) {
    on.hud.bar(0.5f);
    on.engine.send(InputEvent::press(Key::Up));
    on.shoot();
    return on.world.hash();
  };
  studio.shoot();
  const std::uint64_t hash = playOn(studio);

  HudStudio other(folder.path());
  other.hud.text("Loading");
  other.shoot();
  const auto loaded = loadGame(other.world, file);
  ASSERT_TRUE(loaded) << loaded.error().message();
  EXPECT_TRUE(other.shoot().pixels == saved);
  EXPECT_EQ(playOn(other), hash);
  EXPECT_TRUE(other.picture.pixels == studio.picture.pixels);
  EXPECT_TRUE(other.picture.pixels != saved);
}

TEST_F(HudLevels, WhatIsKeptOverAChangeOfLevelIsStillDrawn) {
  folder.write("next.json", R"({"version": 1, "background": "#000000", "objects": []})");
  const Ref<HudPanel> kept = studio.hud.panel({.anchor = Anchor::TopLeft, .size = {40, 40}}, {.color = kRed});
  studio.hud.panel({.size = {40, 40}}, {.color = kGreen});
  studio.shoot();
  ASSERT_TRUE(changeLevel(studio.world, "next.json", {.keep = {kept}}));
  EXPECT_EQ(studio.shootPatch(kRed), solid(0, 0, 10, 10));
  EXPECT_EQ(studio.patchOf(kGreen).count, 0);
}

}  // namespace
}  // namespace tercet::test
