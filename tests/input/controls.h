#pragma once

#include <gmock/gmock.h>

#include "support/world_fixture.h"

namespace tercet::test {

using Event = InputEvent;

inline void addTankActions(Actions& actions) {
  actions.addButton("fire", {Key::Space, Key::MouseLeft, Key::PadA, Key::PadRightTrigger});
  actions.addAxis("turn", {{Key::Q, Key::E}, kRightStickX, kMouseX});
  actions.addVector("move", {kWasd, kLeftStick});
}

class WithActions : public WorldFixture {
 protected:
  WithActions() { addTankActions(actions); }

  // One tick, which is sent these.
  void play(const std::vector<Event>& events = {}) {
    for (const Event& event : events) engine.send(event);
    engine.tick();
  }

  // "p" for pressed, "d" for down and "r" for released.
  template <class Reader>
  static std::string stateOf(const Reader& reader, std::string_view action = "fire") {
    return std::string(reader.pressed(action) ? "p" : "") + (reader.down(action) ? "d" : "") +
           (reader.released(action) ? "r" : "");
  }

  Actions& actions = world.actions();
  PlayerActions one = actions.player(0), two = actions.player(1);
};

}  // namespace tercet::test
