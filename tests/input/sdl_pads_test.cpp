#include "platform/sdl_pads.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "input/controls.h"

namespace tercet::test {
namespace {

// SDL's virtual joysticks, which go through all of it that real ones do above the driver.
class SdlGamepads : public WithActions {
 protected:
  SdlGamepads() {
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT,
                "0x1234/0x0001,0x1234/0x0002,0x054c/0x09cc");  // the machine's own
    pads.start();
  }
  ~SdlGamepads() override {
    pads.stop();
    SDL_Quit();
  }

  SDL_JoystickID attach(Uint16 product, Uint16 vendor = 0x1234) {
    SDL_VirtualJoystickDesc desc{};
    desc.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    desc.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    desc.naxes = SDL_CONTROLLER_AXIS_MAX;
    desc.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
    desc.vendor_id = vendor;
    desc.product_id = product;
    desc.userdata = this;
    desc.Rumble = [](void* self, Uint16 low, Uint16 high) {
      static_cast<SdlGamepads*>(self)->shakes.emplace_back(low, high);
      return 0;
    };
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(SDL_JoystickAttachVirtualEx(&desc));
    pump();
    return id;
  }
  void detach(SDL_JoystickID id) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) == id) SDL_JoystickDetachVirtual(index);
    }
    pump();
  }
  void setButton(SDL_JoystickID id, int button, Uint8 down) {
    EXPECT_EQ(SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(id), button, down), 0);
    pump();
  }
  void setAxis(SDL_JoystickID id, int axis, Sint16 value) {
    EXPECT_EQ(SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(id), axis, value), 0);
    pump();
  }

  void pump() {
    detail::ReturnMailbox mailbox;
    for (SDL_Event event; SDL_PollEvent(&event);) pads.take(event, mailbox);
    std::vector<Event> events;
    mailbox.collect(events);
    play(events);
  }

  std::vector<std::pair<int, int>> shakes;
  detail::SdlPads pads;
  const Input& input = world.input();
};

TEST_F(SdlGamepads, ButtonsSticksAndTriggersArrive) {
  const SDL_JoystickID pad = attach(1);
  ASSERT_TRUE(input.pad(0).plugged());
  for (const auto& [button, key] : {std::pair{SDL_CONTROLLER_BUTTON_A, Key::PadA},
                                    {SDL_CONTROLLER_BUTTON_Y, Key::PadY},
                                    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Key::PadRightShoulder},
                                    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Key::PadLeft}}) {
    setButton(pad, button, 1);
    EXPECT_TRUE(input.pressed(key));
    setButton(pad, button, 0);
    EXPECT_TRUE(input.released(key));
  }
  setAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -32768);
  EXPECT_EQ(actions.vector("move"), Vec2(0, 1));
  setAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, -19660);
  EXPECT_NEAR(actions.axis("turn"), -0.5, 1e-3);
  setAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
  EXPECT_EQ(stateOf(actions), "pd");
}

TEST_F(SdlGamepads, EachComesBackToItsPlayerInWhateverOrder) {
  actions.setPlayerCount(2);
  const SDL_JoystickID first = attach(1), second = attach(2);
  setButton(second, SDL_CONTROLLER_BUTTON_A, 1);
  EXPECT_EQ(stateOf(one) + "," + stateOf(two), ",pd");
  detach(second);
  EXPECT_EQ(stateOf(two), "r");
  EXPECT_TRUE(two.lostPad());
  detach(first);

  setButton(attach(2), SDL_CONTROLLER_BUTTON_A, 1);
  EXPECT_EQ(stateOf(one) + "," + stateOf(two), ",pd");
  EXPECT_FALSE(one.hasPad());
  attach(0x09cc, 0x054c);
  EXPECT_EQ(one.pad(), 2);
  EXPECT_EQ(input.pad(2).style(), PadStyle::PlayStation);
}

TEST_F(SdlGamepads, ARumbleBeginsOnce) {
  attach(1);
  detail::Rumbles rumbles{{{1, 1, 0.5f, 50}, {1, 1, 1, 50}}};
  pads.apply(rumbles);
  rumbles[0].low = 0;
  pads.apply(rumbles);
  EXPECT_EQ(shakes, (std::vector<std::pair<int, int>>{{65535, 32767}}));
}

}  // namespace
}  // namespace tercet::test
