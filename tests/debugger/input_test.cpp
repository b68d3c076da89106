#include <set>

#include "debugger/user.h"

namespace tercet::test {
namespace {

using EventKind = InputEvent::Kind;

TEST(DebuggerInput, ClosedItBuildsNothingAndTheGameGetsEverything) {
  User user;
  user.click({10, 20});
  user.tap({Key::W});
  user.tap({Key::F2});
  EXPECT_EQ(user.gameGot.size(), user.sent.size());
  EXPECT_EQ(user.debugger.shell(), nullptr);
  EXPECT_FALSE(user.shown.waiting());
}

TEST(DebuggerInput, OpeningReleasesTheGamesKeysAndItsMouse) {
  User user;
  user.send({InputEvent::press(Key::W)});
  user.open();
  ASSERT_EQ(user.gameGot.size(), 2u);
  EXPECT_EQ(user.gameGot[1].kind, EventKind::Release);
  EXPECT_EQ(user.gameGot[1].key, Key::W);
  EXPECT_TRUE(user.shown.latest().window.freeMouse);

  user.send({InputEvent::release(Key::W), InputEvent::wheel(1)});
  user.click("view");
  user.tap({Key::Escape});
  user.tap({Key::F1});
  EXPECT_EQ(user.gameGot.size(), 2u);
  EXPECT_FALSE(user.shown.latest().open());
  EXPECT_FALSE(user.shown.latest().window.freeMouse);
}

TEST(DebuggerInput, WithTheControlsTheGameSeesItsViewAsTheWholePicture) {
  User user;
  user.open();
  user.tap({Key::F2});
  const Viewport scene = user.shown.latest().scene;
  EXPECT_NEAR(scene.size.x, scene.size.y, 0.002);
  user.click((scene.position + scene.size * Vec2(0.25f, 0.5f)) * Vec2(1280, 720));
  ASSERT_EQ(user.gameGot.size(), 3u);
  EXPECT_NEAR(user.gameGot[0].position.x, 320, 0.1);
  EXPECT_NEAR(user.gameGot[0].position.y, 360, 0.1);

  // Under the free camera it keeps the keys alone.
  user.click("Free camera");
  user.click("view");
  user.tap({Key::W});
  EXPECT_EQ(user.gameGot.size(), 5u);

  user.click("Control game");
  user.tap({Key::W});
  EXPECT_EQ(user.gameGot.size(), 5u);
}

TEST(DebuggerInput, NoKeySticksOnEitherSideWhateverIsPressed) {
  constexpr Key kKeys[] = {Key::F1, Key::F2, Key::W, Key::LeftCtrl, Key::MouseLeft, Key::MouseRight};
  Random random(7);
  detail::InputRouter router;
  router.setGameView(Viewport{{0.2f, 0.1f}, {0.5f, 0.5f}}, false);
  std::set<Key> held, game, debugger;
  const auto follow = [](const auto& events, std::set<Key>& down) {
    for (const InputEvent& event : events) {
      if (event.kind == EventKind::Press) EXPECT_TRUE(down.insert(event.key).second);
      if (event.kind == EventKind::Release) EXPECT_EQ(down.erase(event.key), 1u);
    }
  };
  for (int step = 0; step < 5000; ++step) {
    const Key key = kKeys[random.below(std::size(kKeys))];
    std::vector<InputEvent> events{InputEvent::mouseMove({random.between(0, 1280), random.between(0, 720)}, Vec2(0)),
                                   held.erase(key) == 1 ? InputEvent::release(key) : InputEvent::press(key)};
    if (events[1].kind == EventKind::Press) held.insert(key);
    router.route(events);
    follow(events, game);
    follow(std::exchange(router.forDebugger(), {}), debugger);
    for (const Key down : game) ASSERT_TRUE(held.contains(down) && !debugger.contains(down) && down != Key::F1);
    for (const Key down : debugger) ASSERT_TRUE(held.contains(down));
    ASSERT_TRUE(game.empty() || !router.open() || router.playing());
  }
}

TEST(DebuggerInput, AWholeSessionThatArrivesAtOnceDoesTheSame) {
  const auto furnish = [](User& user) {
    user.box("crate", {0, 0, 0});
    user.box("shelf", {2, 0, 0});
  };
  User slow, hasty;
  furnish(slow);
  furnish(hasty);
  slow.open();
  slow.click(slow.at(Vec3(0.3f, 0.3f, 0.5f)));
  slow.drag(slow.at("handle y"), slow.at("handle y") - Vec2(0, 40));
  slow.drag(slow.at("row crate"), slow.at("row shelf"));
  slow.tap({Key::LeftCtrl, Key::D});
  slow.tap({Key::LeftShift, Key::A});
  slow.type(U"sphere");
  slow.tap({Key::Enter});
  slow.tap({Key::F1});
  ASSERT_EQ(slow.world.find("shelf")->children().size(), 2u);
  ASSERT_TRUE(slow.world.find("sphere"));

  hasty.send(slow.sent);
  EXPECT_EQ(hasty.world.hash(), slow.world.hash());
  EXPECT_FALSE(hasty.debugger.isOpen());
}

TEST(DebuggerInput, TypingIsNoShortcut) {
  User user;
  const Ref<WorldObject> crate = user.box("crate", Vec3(0));
  user.open();
  user.select(crate);
  EXPECT_FALSE(user.shown.latest().window.typing);
  user.tap({Key::LeftCtrl, Key::F});
  EXPECT_TRUE(user.shown.latest().window.typing);
  user.tap({Key::H});
  user.tap({Key::Delete});
  ASSERT_TRUE(crate);
  EXPECT_TRUE(crate->visible());

  user.type(U"cra");
  user.tap({Key::LeftCtrl, Key::A});
  user.tap({Key::LeftCtrl, Key::C});
  EXPECT_EQ(user.shown.latest().window.copied, "cra");
}

}  // namespace
}  // namespace tercet::test
