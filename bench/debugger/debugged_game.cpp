#include "debugged_game.h"

#include <stdexcept>

#include "debugger/shell/shell.h"

namespace tercet::detail {

DebuggedGame::DebuggedGame(std::unique_ptr<Display> display, glm::ivec2 size)
    : display_(std::move(display)), size_(size) {
  returns_.send(InputEvent::resize(size.x, size.y));
  send({InputEvent::resize(size.x, size.y)});
  debugger_.attach(world(), editor_);
}

void DebuggedGame::step() {
  simulation_.tick();
  {
    const DebuggerLap lap(returns_.reports);
    debugger_.afterTick();
    debugger_.frame(world().tickSeconds());
  }
  renderer_.apply(*packets_.take());
  renderer_.draw(0, size_.x, size_.y, ui_.latest());
}

void DebuggedGame::setOpen(bool open) {
  debugger_.setOpen(open);
  if (open) debugger_.shell()->ui().keepMarks();
}

void DebuggedGame::select(Ref<Spatial> object) { debugger_.shell()->selection().select(object); }

void DebuggedGame::click(const std::string& name) {
  for (int i = 0; i < 3; ++i) step();
  const std::optional<Vec2> place = debugger_.shell()->ui().findMark(name);
  if (!place) throw std::runtime_error("the debugger shows no \"" + name + '"');
  send({InputEvent::mouseMove(*place, {})});
  step();
  send({InputEvent::press(Key::MouseLeft), InputEvent::release(Key::MouseLeft), InputEvent::mouseMove({0, 0}, {})});
  step();
}

}  // namespace tercet::detail
