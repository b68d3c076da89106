#pragma once

#include <windows.h>

// clang-format off
#include <xinput.h>  // after windows.h
// clang-format on

#include "frame/mailbox.h"
#include "frame/rumble.h"

namespace tercet::detail {

// XInput's four pads, under its own numbers. The library is found at run time; without it there are none.
class XinputPads {
 public:
  struct Calls {
    DWORD(WINAPI* getState)(DWORD pad, XINPUT_STATE* state) = nullptr;
    DWORD(WINAPI* setState)(DWORD pad, XINPUT_VIBRATION* motors) = nullptr;
  };

  XinputPads();
  explicit XinputPads(const Calls& calls) : calls_(calls) {}
  XinputPads(const XinputPads&) = delete;
  XinputPads& operator=(const XinputPads&) = delete;
  ~XinputPads();

  // Without the focus, every pad is at rest.
  void poll(ReturnMailbox& events, bool focused);

  // In the next poll. Asking after a pad that is not there is slow, so otherwise that is done only now and then.
  void lookForPads() { nextLook_ = {}; }

  void apply(const Rumbles& rumbles);

 private:
  struct Socket {
    bool plugged = false, shaking = false;
    XINPUT_GAMEPAD last{};
    std::uint32_t rumbles = 0;
    Clock::time_point shakesUntil{};
  };

  void shake(DWORD pad, float low, float high);

  Calls calls_;
  std::array<Socket, XUSER_MAX_COUNT> sockets_{};
  Clock::time_point nextLook_{};
};

}  // namespace tercet::detail
