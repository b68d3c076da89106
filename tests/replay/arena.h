// A small game with physics, entity I/O, chance and input, and a player for it.
#pragma once

#include <tercet/tercet.h>

#include <functional>

#include "app/run_options.h"
#include "edits/editor.h"
#include "frame/mailbox.h"
#include "programs/process.h"

namespace tercet::test {

using detail::Controls;

void setUpArena(World& world, int crates);

// Presses keys, moves the mouse and makes edits, all by the tick's number.
void playAndMeddle(const Controls& controls);

struct Arena {
  std::string title = "Arena";
  std::function<void(World&)> more{};  // after the set-up
  std::function<void(const Controls&)> steer{};

  // Its own flags are --crates N, --save FILE (at tick 5) and --die-at TICK.
  int run(const Words& flags) const;

  // With no device, and with the hash as its output.
  Outcome capture(Words flags) const;
};

}  // namespace tercet::test
