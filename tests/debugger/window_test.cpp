// The debugger in a real window, worked by real events. The same level is open in this process, where each step is
// tried first, since that tells where on the screen its widgets are.
#include <fmt/core.h>

#include <map>

#include "debugger/user.h"
#include "programs/on_a_screen.h"

namespace tercet::test {
namespace {

constexpr int kWindowWidth = 960, kWindowHeight = 600;

constexpr const char* kYard = R"({
  "version": 1, "background": "#ff00ff",
  "objects": [
    {"class": "camera", "name": "eye", "active": true, "position": [0, 0, 6]},
    {"name": "crate", "mesh": "box", "position": [-2, 0, 0]},
    {"name": "shelf", "mesh": "box", "position": [2, 0, 0]},
    {"name": "barrel", "mesh": "cylinder", "position": [2, 2, 0]},
    {"class": "counter", "name": "tally", "position": [0, -2, 0]},
    {"class": "player_start", "position": [0, 0, 20]}
  ]
})";

void addWordsFor(const InputEvent& event, Words& words) {
  static const std::map<Key, std::string> kNames{{Key::F1, "F1"},        {Key::LeftCtrl, "Control_L"},
                                                 {Key::Z, "z"},          {Key::S, "s"},
                                                 {Key::Enter, "Return"}, {Key::Escape, "Escape"}};
  const bool down = event.kind == InputEvent::Kind::Press;
  if (event.kind == InputEvent::Kind::MouseMove) {
    words.insert(words.end(),
                 {"mousemove", fmt::format("{:.0f}", event.position.x), fmt::format("{:.0f}", event.position.y)});
  } else if (event.key == Key::MouseLeft) {
    words.insert(words.end(), {down ? "mousedown" : "mouseup", "1"});
  } else {
    words.insert(words.end(), {down ? "keydown" : "keyup", kNames.at(event.key)});
  }
}

class DebuggerInAWindow : public OnAScreen {
 protected:
  DebuggerInAWindow() : OnAScreen(kWindowWidth, kWindowHeight) {}

  // Does in the window what has been done here since the last call.
  void repeat() {
    Words words;
    for (const InputEvent& event : std::exchange(twin_.sent, {})) addWordsFor(event, words);
    xdotool(words);
  }

  bool lastPixelBecomes(Pixel wanted) const {
    return eventually([&] {
      const Pixel last = screen().pixels.back();
      return std::abs(last.r - wanted.r) + std::abs(last.g - wanted.g) + std::abs(last.b - wanted.b) < 12;
    });
  }

  User twin_{{kWindowWidth, kWindowHeight}};
};

TEST_F(DebuggerInAWindow, ItPicksMovesReparentsUndoesFiresAndSaves) {
  ASSERT_TRUE(loadLevel(twin_.world, folder_.write("yard.json", kYard).string()));
  Process game(folder_.path(),
               onDisplay({"tercet", "run", "yard.json", "--size", fmt::format("{}x{}", kWindowWidth, kWindowHeight)}));
  ASSERT_TRUE(lastPixelBecomes({255, 0, 255}));
  xdotool({"search", "--name", "tercet run", "windowfocus", "--sync"});

  // Once it shows, the game has let go of the mouse.
  twin_.open();
  repeat();
  ASSERT_TRUE(lastPixelBecomes({0x1d, 0x20, 0x27}));

  twin_.click(twin_.at(Vec3(-2.2f, -0.2f, 0.5f)));
  twin_.drag(twin_.at("handle y"), twin_.at("handle y") - Vec2(0, 50));
  twin_.drag(twin_.at("row crate"), twin_.at("row shelf"));
  twin_.drag(twin_.at("row crate"), twin_.at("row barrel"));
  twin_.tap({Key::LeftCtrl, Key::Z});
  twin_.click("row tally");
  twin_.click("fire:Increment");
  twin_.tap({Key::LeftCtrl, Key::S});
  twin_.tap({Key::Enter});
  repeat();

  // The input is delivered by the next tick, which may come after the first save.
  const std::filesystem::path file = folder_ / "yard_edited.json";
  std::optional<Engine> saved;
  ASSERT_TRUE(eventually([&] {
    if (!std::filesystem::exists(file)) return false;
    saved = Engine::create({.backend = Backend::Null}).value();
    EXPECT_TRUE(loadLevel(saved->world(), file.string()));
    if (saved->world().find<Counter>("tally")->value != 0) return true;
    std::filesystem::remove(file);
    twin_.tap({Key::LeftCtrl, Key::S});
    repeat();
    return false;
  }));
  const Ref<Node> crate = saved->world().find("crate");
  EXPECT_EQ(crate->path(), "/shelf/crate");
  EXPECT_GT(crate->worldPosition().y, 1);
  EXPECT_LT(glm::distance(crate->worldPosition(), twin_.world.find("crate")->worldPosition()), 0.01f);
  EXPECT_EQ(saved->world().find<Counter>("tally")->value, 1);

  twin_.tap({Key::F1});
  twin_.tap({Key::Escape});
  repeat();
  const Outcome outcome = game.finish();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_FALSE(std::filesystem::exists(folder_ / "imgui.ini"));
}

}  // namespace
}  // namespace tercet::test
