// XInput, with a stand-in for its library, since Wine has no pads to find.
#include <gtest/gtest.h>

#include "platform/win32/xinput_pads.h"

namespace tercet::test {
namespace {

class XinputStandIn : public testing::Test {
 protected:
  XinputStandIn() {
    third.reset();
    motors = {};
  }

  static DWORD WINAPI getState(DWORD pad, XINPUT_STATE* state) {
    if (pad != 2 || !third) return ERROR_DEVICE_NOT_CONNECTED;
    state->Gamepad = *third;
    return ERROR_SUCCESS;
  }
  static DWORD WINAPI setState(DWORD /*pad*/, XINPUT_VIBRATION* speeds) {
    motors = *speeds;
    return ERROR_SUCCESS;
  }

  std::vector<InputEvent> poll(bool focused = true) {
    detail::ReturnMailbox mailbox;
    pads.poll(mailbox, focused);
    std::vector<InputEvent> events;
    mailbox.collect(events);
    return events;
  }

  static inline std::optional<XINPUT_GAMEPAD> third;
  static inline XINPUT_VIBRATION motors;
  detail::XinputPads pads{detail::XinputPads::Calls{getState, setState}};
};

TEST_F(XinputStandIn, APadComesChangesAndGoes) {
  EXPECT_TRUE(poll().empty());
  third = XINPUT_GAMEPAD{XINPUT_GAMEPAD_Y, 0, 255, 0, 0, -32768, 32767};
  pads.lookForPads();
  const std::vector<InputEvent> events = poll();
  ASSERT_EQ(events.size(), 4u);
  EXPECT_TRUE(events[0].kind == InputEvent::Kind::PadPlug && events[0].pad == 2);
  EXPECT_TRUE(events[1].key == Key::PadY && events[1].position.x == 1);
  EXPECT_TRUE(events[2].key == Key::PadRightTrigger && events[2].position.x == 1);
  EXPECT_TRUE(events[3].stick == Stick::Right && events[3].position == Vec2(-1, 1));
  EXPECT_TRUE(poll().empty());

  const std::vector<InputEvent> unfocused = poll(false);
  ASSERT_EQ(unfocused.size(), 3u);
  for (const InputEvent& event : unfocused) EXPECT_TRUE(event.position == Vec2(0));
  third.reset();
  EXPECT_TRUE(poll().at(0).kind == InputEvent::Kind::PadUnplug);
}

TEST_F(XinputStandIn, ARumbleEndsByItself) {
  third.emplace();
  poll();
  detail::Rumbles rumbles{};
  rumbles[2] = {1, 1, 0.5f, 0};
  pads.apply(rumbles);
  EXPECT_EQ(motors.wLeftMotorSpeed, 65535);
  EXPECT_EQ(motors.wRightMotorSpeed, 32767);
  poll();
  EXPECT_EQ(motors.wLeftMotorSpeed + motors.wRightMotorSpeed, 0);
}

}  // namespace
}  // namespace tercet::test
