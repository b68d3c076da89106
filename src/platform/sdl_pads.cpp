#include "platform/sdl_pads.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <fmt/core.h>
#include <tercet/core/result.h>

#include <algorithm>
#include <utility>

#include "frame/pad_rules.h"

namespace tercet::detail {
namespace {

static_assert(padKey(SDL_CONTROLLER_BUTTON_A) == Key::PadA && padKey(SDL_CONTROLLER_BUTTON_START) == Key::PadStart &&
              padKey(SDL_CONTROLLER_BUTTON_DPAD_RIGHT) == Key::PadRight);

// Its make and model, and its serial number if it tells one.
std::string identityOf(SDL_GameController* pad) {
  char guid[33] = {};
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(pad)), guid, sizeof guid);
  const char* serial = SDL_GameControllerGetSerial(pad);
  return fmt::format("{} {}", guid, serial ? serial : "");
}

PadStyle styleOf(SDL_GameController* pad) {
  switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return PadStyle::PlayStation;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return PadStyle::Nintendo;
    default: return PadStyle::Xbox;
  }
}

}  // namespace

void SdlPads::start() {
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");  // buttons go by their places
  started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  if (!started_) warn(fmt::format("gamepads cannot be used: {}", SDL_GetError()));
}

void SdlPads::stop() {
  if (!std::exchange(started_, false)) return;
  for (Socket& socket : sockets_) {
    if (socket.instance >= 0) SDL_GameControllerClose(SDL_GameControllerFromInstanceID(socket.instance));
    socket.instance = -1;
  }
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

// While the window lacks the focus SDL passes on only releases, so nothing sticks.
void SdlPads::take(const SDL_Event& event, ReturnMailbox& events) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: plug(event.cdevice.which, events); break;
    case SDL_CONTROLLERDEVICEREMOVED:
      if (Socket* socket = socketOf(event.cdevice.which)) unplug(*socket, events);
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: {
      const Socket* socket = socketOf(event.cbutton.which);
      if (!socket || event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) break;
      const float amount = event.type == SDL_CONTROLLERBUTTONDOWN ? 1 : 0;
      events.send(InputEvent::push(padKey(event.cbutton.button), amount, numberOf(*socket)));
      break;
    }
    case SDL_CONTROLLERAXISMOTION:
      if (Socket* socket = socketOf(event.caxis.which)) moveAxis(*socket, event.caxis.axis, event.caxis.value, events);
      break;
    default: break;
  }
}

// A new pad leaves the numbers of those that have gone free for as long as it can.
void SdlPads::plug(int deviceIndex, ReturnMailbox& events) {
  const SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(deviceIndex);
  if (instance < 0 || socketOf(instance)) return;
  SDL_GameController* pad = SDL_GameControllerOpen(deviceIndex);
  if (!pad) return;
  const std::string identity = identityOf(pad);
  const auto unfitness = [&](const Socket& socket) {
    return socket.instance >= 0 ? 3 : socket.identity == identity ? 0 : socket.identity.empty() ? 1 : 2;
  };
  Socket& socket = *std::ranges::min_element(sockets_, {}, unfitness);
  if (socket.instance >= 0) return SDL_GameControllerClose(pad);
  socket = {.identity = identity, .instance = instance, .rumbles = socket.rumbles};
  events.send(InputEvent::plug(numberOf(socket), styleOf(pad)));
}

void SdlPads::unplug(Socket& socket, ReturnMailbox& events) {
  SDL_GameControllerClose(SDL_GameControllerFromInstanceID(std::exchange(socket.instance, -1)));
  events.send(InputEvent::unplug(numberOf(socket)));
}

void SdlPads::moveAxis(Socket& socket, int axis, int value, ReturnMailbox& events) {
  const float share = withinUnit(static_cast<float>(value) / SDL_JOYSTICK_AXIS_MAX);
  if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
    const Key trigger = axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? Key::PadLeftTrigger : Key::PadRightTrigger;
    return events.send(InputEvent::push(trigger, share, numberOf(socket)));
  }
  Vec2& stick = socket.sticks[static_cast<std::size_t>(axis / 2)];
  stick[axis % 2] = axis % 2 == 0 ? share : -share;
  events.send(InputEvent::tilt(static_cast<Stick>(axis / 2), stick, numberOf(socket)));
}

SdlPads::Socket* SdlPads::socketOf(std::int32_t instance) {
  for (Socket& socket : sockets_) {
    if (socket.instance == instance) return &socket;
  }
  return nullptr;
}

void SdlPads::apply(const Rumbles& rumbles) {
  const auto strength = [](float share) { return static_cast<Uint16>(share * 0xffff); };
  for (std::size_t i = 0; i < rumbles.size(); ++i) {
    const Rumble& rumble = rumbles[i];
    if (std::exchange(sockets_[i].rumbles, rumble.count) == rumble.count || sockets_[i].instance < 0) continue;
    // To SDL no time at all means no end.
    SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(sockets_[i].instance), strength(rumble.low),
                             strength(rumble.high), std::max(1u, static_cast<Uint32>(rumble.seconds * 1000)));
  }
}

}  // namespace tercet::detail
