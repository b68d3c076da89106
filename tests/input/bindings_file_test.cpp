#include "input/controls.h"
#include "support/scratch_folder.h"
#include "world/actions/key_names.h"

namespace tercet::test {
namespace {

class BindingsFile : public WithActions {
 protected:
  // "line: cause", or nothing.
  std::string load(std::string_view text) {
    folder.write("keys \xc3\xa9.txt", text);
    const Result<void> loaded = actions.load(file);
    if (loaded) return {};
    EXPECT_EQ(loaded.error().file, file);
    return std::to_string(loaded.error().line) + ": " + loaded.error().cause;
  }
  std::string saved() const {
    EXPECT_TRUE(actions.save(file));
    return contentsOf(file);
  }

  ScratchFolder folder;
  std::string file = (folder / "keys \xc3\xa9.txt").string();
};

TEST_F(BindingsFile, VersionOneIsReadAndWrittenTheSame) {
  const std::string text = contentsOf(TERCET_SOURCES "/tests/input/version_1/bindings.txt");
  ASSERT_EQ(load(text), "");
  EXPECT_EQ(one.bindings("fire"), (std::vector<KeyBinding>{Key::Enter, static_cast<Key>(100), Key::PadB}));
  EXPECT_EQ(one.bindings("turn"), (std::vector<KeyBinding>{kMouseX, {Key::Z, Key::None}}));
  EXPECT_TRUE(one.bindings("move").empty());
  EXPECT_EQ(two.bindings("move"), (std::vector<KeyBinding>{{Key::J, Key::L, Key::K, Key::I}, kRightStick}));
  EXPECT_EQ(two.bindings("turn"), std::vector{kRightStickX});
  EXPECT_EQ(saved(), text);
}

TEST_F(BindingsFile, EveryKeyKeepsItsName) {
  for (int code = 0; code < 512; ++code)
    EXPECT_EQ(detail::keyNamed(detail::keyName(static_cast<Key>(code))), static_cast<Key>(code));
  // The last of each run.
  EXPECT_EQ(detail::keyName(Key::Backslash) + detail::keyName(Key::KeypadPeriod) + detail::keyName(Key::RightSuper) +
                detail::keyName(Key::MouseMoveUp) + detail::keyName(Key::RightStickUp),
            "BackslashKeypadPeriodRightSuperMouseMoveUpRightStickUp");
}

TEST_F(BindingsFile, ItIsReadAsPeopleSaveIt) {
  ASSERT_EQ(load("\xef\xbb\xbf# mine\r\nTERCET  Bindings 1\r\n[ Player\t2 ]\r\n\tFIRE\xc2\xa0=enter ,padb # why not"),
            "");
  EXPECT_EQ(saved(), "tercet bindings 1\n\n[player 2]\nfire = Enter, PadB\n");
}

TEST_F(BindingsFile, AMissingOneHoldsNoChoices) {
  one.bind("fire", {Key::F});
  EXPECT_TRUE(actions.load(file));
  EXPECT_EQ(one.label("fire"), "Space");
  EXPECT_FALSE(actions.load(folder.path().string()));
  EXPECT_FALSE(actions.save(folder.path().string()));
}

TEST_F(BindingsFile, AMistakeNamesItsLineAndChangesNothing) {
  one.bind("turn", {{Key::Z, Key::X}});
  const std::string start = "tercet bindings 1\nfire = F\n";
  EXPECT_EQ(load(""), "0: is empty");
  EXPECT_EQ(load("fire = F"), "1: a bindings file begins with \"tercet bindings 1\"");
  EXPECT_EQ(load("\ntercet bindings 2"), "2: its version is \"2\", and this engine reads version 1");
  EXPECT_EQ(load(start + "turn = Q Spcae"), "3: no key is named \"Spcae\". Did you mean \"Space\"?");
  EXPECT_EQ(load(start + "turn = Q, E"), "3: \"turn\" is an axis, so it takes 2 keys between commas, not 1");
  EXPECT_EQ(load(start + "Fire = G"), "3: player 1 has \"Fire\" twice");
  EXPECT_EQ(load(start + "["), "3: a section is from \"[player 1]\" to \"[player 8]\"");
  EXPECT_EQ(load(start + "[player 9]"), "3: a section is from \"[player 1]\" to \"[player 8]\"");
  EXPECT_EQ(load(start + "move"), "3: expected an action and its keys, such as \"jump = Space, PadA\"");
  EXPECT_EQ(load(start + "x = A,B,C,D,E,F,G,H,I"), "3: an action has at most 8 bindings");
  EXPECT_THAT(load(start + std::string(1 << 18, '#')), testing::HasSubstr("too large"));
  EXPECT_EQ(saved(), "tercet bindings 1\n\n[player 1]\nturn = Z X\n");
}

TEST_F(BindingsFile, AnUnknownActionIsKeptForWhenItIsAdded) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(load("tercet bindings 1\nfires = F\nlean = Z X"), "");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr(":2: this game has no action \"fires\""));
  EXPECT_THAT(saved(), testing::HasSubstr("fires = F\nlean = Z X\n"));
  actions.addButton("lean", {Key::L});
  actions.addButton("fires", {Key::G});
  EXPECT_EQ(one.label("fires") + one.label("lean"), "FL");
  EXPECT_EQ(actions.names(), (Log{"fire", "turn", "move", "lean", "fires"}));
}

}  // namespace
}  // namespace tercet::test
