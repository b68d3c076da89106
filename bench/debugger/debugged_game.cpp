#include "debugged_game.h"

#include <stdexcept>

#include "debugger/shell/shell.h"
#include "frame/mailbox.h"

namespace tercet::detail {

// A game that is steered does some of an open debugger's work, so that lasts only for one step.
DebuggedGame::DebuggedGame(Lockstep& game, RunOptions& options) : game_(game) {
  options.steer = [this](const Controls& controls) {
    debugger_ = &controls.debugger;
    input_ = &controls.input;
  };
  game.step();
  options.steer = nullptr;
}

void DebuggedGame::setOpen(bool open) {
  debugger_->setOpen(open);
  if (open) debugger_->shell()->ui().keepMarks();
  game_.step();
}

void DebuggedGame::select(Ref<Spatial> object) { debugger_->shell()->selection().select(object); }

void DebuggedGame::click(const std::string& name) {
  for (int i = 0; i < 3; ++i) game_.step();
  const std::optional<Vec2> place = debugger_->shell()->ui().findMark(name);
  if (!place) throw std::runtime_error("the debugger shows no \"" + name + '"');
  for (const InputEvent& event : {InputEvent::mouseMove(*place, {}), InputEvent::press(Key::MouseLeft),
                                  InputEvent::release(Key::MouseLeft), InputEvent::mouseMove({0, 0}, {})}) {
    input_->send(event);
    game_.step();
  }
}

}  // namespace tercet::detail
