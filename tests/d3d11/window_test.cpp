// The Win32 window, worked through the X server as a player's keyboard and mouse would work it.
#include <gmock/gmock.h>

#include <cstdlib>

#include "platform/display.h"
#include "support/eventually.h"

namespace tercet::test {
namespace {

using Kind = InputEvent::Kind;

class InAWin32Window : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(eventually([this] {
      pump();
      return std::system("xdotool search --onlyvisible --name '^Tercet window$' >/dev/null") == 0;
    }));
    onWindow("windowfocus --sync");
    settle();
  }

  static void xdotool(const std::string& words) { ASSERT_EQ(std::system(("xdotool " + words).c_str()), 0) << words; }
  static void onWindow(const std::string& words) { xdotool("search --onlyvisible --name '^Tercet window$' " + words); }

  void pump() {
    window_.pumpEvents(mailbox_);
    mailbox_.collect(events_);
  }

  bool gets(const std::function<bool(const InputEvent&)>& wanted) {
    return eventually([&] {
      pump();
      return std::ranges::any_of(events_, wanted);
    });
  }

  // What came before a tap of F12, which follows everything that has been done so far.
  std::vector<InputEvent> settle() {
    xdotool("key F12");
    EXPECT_TRUE(gets([](const InputEvent& event) { return event.kind == Kind::Release && event.key == Key::F12; }));
    std::erase_if(events_, [](const InputEvent& event) { return event.key == Key::F12; });
    return std::exchange(events_, {});
  }

  std::vector<Key> keys(Kind kind) {
    std::vector<Key> found;
    for (const InputEvent& event : settle()) {
      if (event.kind == kind) found.push_back(event.key);
    }
    return found;
  }

  std::u32string text() {
    std::u32string typed;
    for (const InputEvent& event : settle()) {
      if (event.kind == Kind::Text) typed += event.character;
    }
    return typed;
  }

  bool getsSize(glm::ivec2 size) {
    return gets([&](const InputEvent& event) { return event.kind == Kind::Resize && event.position == Vec2(size); });
  }

  WindowSettings settings_{.title = "Tercet window"};
  std::unique_ptr<detail::Display> display_ =
      detail::openDisplay({Backend::Direct3D11, false, 320, 240, settings_}).value();
  detail::Window& window_ = *display_->window();
  detail::ReturnMailbox mailbox_;
  std::vector<InputEvent> events_;
};

TEST_F(InAWin32Window, KeysAreNamedForTheirPlace) {
  xdotool("key w 1 space Escape Up Delete Return KP_Enter F1 F10 Shift_L Control_L Alt_L slash");
  EXPECT_EQ(keys(Kind::Release), (std::vector{Key::W, Key::Digit1, Key::Space, Key::Escape, Key::Up, Key::Delete,
                                              Key::Enter, Key::KeypadEnter, Key::F1, Key::F10, Key::LeftShift,
                                              Key::LeftCtrl, Key::LeftAlt, Key::Slash}));
}

TEST_F(InAWin32Window, TextComesOnlyWhileItIsWantedAndCanBePasted) {
  xdotool("type no");
  EXPECT_EQ(text(), U"");
  window_.apply(detail::UiWindowRequest{.typing = true, .copies = 1, .copied = "é日\n𝄞"});
  xdotool("type 'Hi 5!'");
  xdotool("key BackSpace ctrl+v");
  EXPECT_EQ(text(), U"Hi 5!é日𝄞");
}

TEST_F(InAWin32Window, TheMouseGivesItsPlaceButtonsAndWheel) {
  onWindow("mousemove --window %1 30 40");
  settle();
  onWindow("mousemove --window %1 50 35");
  xdotool("click 1 click 2 click 3 click 4 click 5 click 4 click 4");
  Vec2 place(0), moved(0);
  std::vector<Key> buttons;
  float notches = 0;
  for (const InputEvent& event : settle()) {
    if (event.kind == Kind::MouseMove) place = event.position, moved += event.delta;
    if (event.kind == Kind::Press) buttons.push_back(event.key);
    if (event.kind == Kind::Wheel) notches += event.delta.y;
  }
  EXPECT_EQ(place, Vec2(50, 35));
  EXPECT_EQ(moved, Vec2(20, -5));
  EXPECT_EQ(buttons, (std::vector{Key::MouseLeft, Key::MouseMiddle, Key::MouseRight}));
  EXPECT_EQ(notches, 2);
}

TEST_F(InAWin32Window, ACapturedMouseMovesFurtherThanTheWindowIsWide) {
  onWindow("mousemove --window %1 100 100");
  settle();
  settings_.captureMouse = true;
  window_.apply(settings_);
  float moved = 0;
  EXPECT_TRUE(eventually([&] {
    xdotool("mousemove_relative 150 0");
    for (const InputEvent& event : settle()) {
      moved += event.delta.x;
      EXPECT_LT(event.position.x, 320);
    }
    return moved > 700;
  }));
}

TEST_F(InAWin32Window, KeysAreReleasedWhenTheFocusGoes) {
  xdotool("keydown d");
  ASSERT_TRUE(gets([](const InputEvent& event) { return event.kind == Kind::Press && event.key == Key::D; }));
  const auto other = detail::openDisplay({Backend::Direct3D11, false, 64, 64, {.title = "Other"}}).value();
  EXPECT_TRUE(gets([](const InputEvent& event) { return event.kind == Kind::Release && event.key == Key::D; }));
  xdotool("keyup d");
}

TEST_F(InAWin32Window, ItFollowsResizingAndFullScreen) {
  EXPECT_EQ(window_.pictureSize(), glm::ivec2(320, 240));
  onWindow("windowsize 400 200");
  EXPECT_TRUE(getsSize({400, 200}));
  settings_.fullScreen = true;
  window_.apply(settings_);
  EXPECT_TRUE(getsSize({1920, 1080}));  // the screen that scripts/wine.sh makes
  events_.clear();
  settings_.fullScreen = false;
  window_.apply(settings_);
  EXPECT_TRUE(getsSize({400, 200}));
}

}  // namespace
}  // namespace tercet::test
