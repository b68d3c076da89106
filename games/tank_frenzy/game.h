#pragma once

#include "match.h"
#include "preferences.h"

namespace frenzy {

// What the command line asks for.
struct Options {
  Rules rules{};
  bool skipTitle = false;
  bool repeat = false;  // when the computer has played a match, it begins another
  bool low = false;     // low quality, whatever the player last chose
};

// What lies around a match: the title, the menus, and the player's preferences.
// It is no object of the world's, so it outlasts a change of level or a load, and none of it is in a saved game.
class Game {
 public:
  // Sets the world up. The Game lives as long as the world does.
  static void play(World& world, const Options& options);

  Game(World& world, const Options& options);

 private:
  void tick();
  void finish(const Match& match);
  void goToTitle();
  void start(bool frenzy);
  void resume();
  void save();
  void load();

  // In menus.cpp. Each takes the place of the one before.
  Ref<HudMenu> openMenu(std::string_view title, std::string_view text = {}, std::function<void()> back = {});
  void closeMenu();
  void showTitle();
  void showPause();
  void showResult(const Match& match);
  void showSettings();
  void showControls(int seat, bool pad, int row);

  World& world_;
  Options options_;
  Preferences preferences_;
  bool onPauseMenu_ = false;
};

inline constexpr const char* kSaveFile = "match.save";

// Such as "Siege, wave 3, score 1200".
std::string summaryOf(const Match& match);

}  // namespace frenzy
