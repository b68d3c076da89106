#pragma once

#include <string>

#include "frame/mailbox.h"
#include "frame/rumble.h"

union SDL_Event;

namespace tercet::detail {

// The gamepads that SDL knows, under numbers that they keep when they are unplugged and come back.
class SdlPads {
 public:
  SdlPads() = default;
  SdlPads(const SdlPads&) = delete;
  SdlPads& operator=(const SdlPads&) = delete;
  ~SdlPads() { stop(); }

  // Those that are already there arrive as if plugged in now. After a failure there are none, and a warning.
  void start();
  void stop();

  // It passes over events that are not about pads.
  void take(const SDL_Event& event, ReturnMailbox& events);

  void apply(const Rumbles& rumbles);

 private:
  struct Socket {
    std::string identity{};      // of the pad that was here last; empty if none has been
    std::int32_t instance = -1;  // SDL's number for it while it is plugged in
    std::array<Vec2, 2> sticks{};
    std::uint32_t rumbles = 0;
  };

  void plug(int deviceIndex, ReturnMailbox& events);
  void unplug(Socket& socket, ReturnMailbox& events);
  void moveAxis(Socket& socket, int axis, int value, ReturnMailbox& events);
  Socket* socketOf(std::int32_t instance);
  int numberOf(const Socket& socket) const { return static_cast<int>(&socket - sockets_.data()); }

  std::array<Socket, kMaxPads> sockets_{};
  bool started_ = false;
};

}  // namespace tercet::detail
