#include <algorithm>

#include "game.h"

namespace frenzy {
namespace {

// A row of the menu of controls: one key of one action.
struct KeyRow {
  const char *label, *action;
  int part;
};
constexpr std::array<KeyRow, 7> kKeyRows{{{"Forward", "drive", 3},
                                          {"Back", "drive", 2},
                                          {"Steer left", "drive", 0},
                                          {"Steer right", "drive", 1},
                                          {"Aim left", "aim", 0},
                                          {"Aim right", "aim", 1},
                                          {"Fire", "fire", 0}}};

void addVolume(HudMenu& menu, std::string_view label, int& percent, const std::function<void()>& changed) {
  menu.addSetting(label, std::to_string(percent) + "%", [&percent, changed](HudMenuItem& item, int step) {
    percent = std::clamp(percent + 10 * step, 0, 100);
    item.setValue(std::to_string(percent) + "%");
    changed();
  });
}

}  // namespace

Ref<HudMenu> Game::openMenu(std::string_view title, std::string_view text, std::function<void()> back) {
  closeMenu();
  world_.audio().play("sounds/select.ogg");
  Hud& hud = world_.hud();
  const auto column = hud.panel({.anchor = Anchor::Left, .size = {520, 0}, .order = 10, .name = "menu"},
                                {.color = {0.004f, 0.005f, 0.01f, 0.85f}});
  hud.text(title, {.anchor = Anchor::Top, .offset = {0, 44}, .parent = column},
           {.size = 56, .color = Color::srgb(0xffb52e), .bold = true});
  hud.text(text, {.anchor = Anchor::Top, .offset = {0, 122}, .size = {460, 0}, .parent = column}, {.size = 19});
  const auto menu = hud.menu({.anchor = Anchor::Top, .offset = {0, 196}, .size = {440, 0}, .parent = column},
                             {.textSize = 23, .rowHeight = 40, .gap = 5, .rowColor = {0.03f, 0.035f, 0.05f, 0.8f}});
  world_.connect(menu, &HudMenu::onSelected, [this] { world_.audio().play("sounds/click.ogg"); });
  if (back) world_.connect(menu, &HudMenu::onBack, std::move(back));
  return menu;
}

void Game::closeMenu() {
  onPauseMenu_ = false;
  if (const auto open = world_.find("menu")) open->destroy();
}

void Game::showTitle() {
  const PlayerActions keys = world_.actions().player();
  const auto menu = openMenu("TANK FRENZY", "Drive with " + keys.label("drive") + ", aim with the mouse or " +
                                                keys.label("aim") + ", and fire with " + keys.label("fire") + ".");
  menu->add("Siege: five waves", [this] { start(false); });
  menu->add("Frenzy: " + std::to_string(options_.rules.tanks) + " tanks", [this] { start(true); });
  menu->addSetting("Players", std::to_string(options_.rules.players), [this](HudMenuItem& item, int) {
    options_.rules.players = 3 - options_.rules.players;
    item.setValue(std::to_string(options_.rules.players));
  });
  menu->add("Continue", [this] { load(); })->setEnabled(bool(describeSavedGame(world_, kSaveFile)));
  menu->add("Settings", [this] { showSettings(); });
  menu->add("Quit", [this] { world_.quit(); });
}

void Game::showPause() {
  world_.setPaused(true);
  const Result<SavedGameInfo> saved = describeSavedGame(world_, kSaveFile);
  const std::string last = saved ? "Saved: " + saved.value().description : "";
  const auto menu = openMenu("PAUSED", "F5 saves and F9 loads at any time.\n" + last, [this] { resume(); });
  onPauseMenu_ = true;
  menu->add("Resume", [this] { resume(); });
  menu->add("Save", [this] { save(); });
  menu->add("Load", [this] { load(); })->setEnabled(bool(saved));
  menu->add("Settings", [this] { showSettings(); });
  menu->add("Back to the title", [this] { goToTitle(); });
  menu->add("Quit", [this] { world_.quit(); });
}

void Game::showResult(const Match& match) {
  std::string text = summaryOf(match);
  for (const Ref<Commander>& commander : world_.findAll<Commander>()) {
    text += (commander->seat() == 0 ? "\n" : "   ·   ") + ("Player " + std::to_string(commander->seat() + 1)) +
            " destroyed " + std::to_string(commander->kills());
  }
  const auto menu = openMenu(match.outcome() == Outcome::Victory ? "VICTORY" : "DEFEAT", text, [this] { goToTitle(); });
  menu->add("Play again", [this, rules = match.rules()] { Match::start(world_, rules); });
  menu->add("Back to the title", [this] { goToTitle(); });
  menu->add("Quit", [this] { world_.quit(); });
}

void Game::showSettings() {
  const auto back = [this] { world_.paused() ? showPause() : showTitle(); };
  const auto changed = [this] { preferences_.write(world_); };
  const auto menu = openMenu("SETTINGS", "Low quality plays without a graphics card.", back);
  menu->addSetting("Quality", preferences_.low ? "Low" : "High", [this, changed](HudMenuItem& item, int) {
    preferences_.low = !preferences_.low;
    item.setValue(preferences_.low ? "Low" : "High");
    changed();
  });
  addVolume(*menu, "Sound", preferences_.sound, changed);
  addVolume(*menu, "Music", preferences_.music, changed);
  menu->add("Controls", [this] { showControls(0, false, 0); });
  menu->add("Done", back);
}

// Any change makes the page again, since binding one key may swap it with another.
void Game::showControls(int seat, bool pad, int row) {
  const auto menu = openMenu("CONTROLS", "Choose one, and press its new key.", [this] { showSettings(); });
  const auto changed = [=, this](int at) {
    if (const auto saved = world_.actions().save(); !saved) warn(saved.error().message());
    showControls(seat, pad, at);
  };
  menu->addSetting("Player", std::to_string(seat + 1),
                   [=, this](HudMenuItem&, int) { showControls(1 - seat, pad, 0); });
  menu->addSetting("Device", pad ? "Gamepad" : "Keyboard",
                   [=, this](HudMenuItem&, int) { showControls(seat, !pad, 1); });

  const int binding = pad ? 1 : 0;
  for (const KeyRow& key : kKeyRows) {
    const int at = static_cast<int>(menu->items().size());
    const auto item = menu->add(key.label);
    item->setValue(world_.actions().player(seat).label(key.action, binding, key.part));
    world_.connect(item, &HudMenuItem::onChosen, [=, this] {
      item->setValue("press a key…");
      world_.actions().player(seat).listen(key.action, {.binding = binding,
                                                        .part = key.part,
                                                        .device = pad ? InputDevice::Pad : InputDevice::Keyboard,
                                                        .done = [=](const Rebound&) { changed(at); }});
      menu->setEnabled(false);
    });
  }
  menu->add("Reset", [=, this] {
    world_.actions().player(seat).reset();
    changed(0);
  });
  menu->add("Done", [this] { showSettings(); });
  menu->select(row);
}

}  // namespace frenzy
