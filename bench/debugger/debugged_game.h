#pragma once

#include "debugger/debugger.h"
#include "platform/display.h"
#include "render/renderer.h"
#include "world/simulation.h"

namespace tercet::detail {

// An engine and its debugger. One thread does all that the two would, turn by turn, so no time goes on waiting.
class DebuggedGame {
 public:
  DebuggedGame(std::unique_ptr<Display> display, glm::ivec2 size);

  World& world() { return simulation_.world(); }
  gpu::Device& device() { return display_->device(); }

  // A tick, the debugger's frame if it is open, and the picture.
  void step();

  void setOpen(bool open);
  void select(Ref<Spatial> object);

  // Takes several steps. It throws if no widget has the name.
  void click(const std::string& name);

 private:
  void send(std::vector<InputEvent> events) { debugger_.takeInput(events); }

  std::unique_ptr<Display> display_;
  glm::ivec2 size_;
  Jobs jobs_{0};
  PacketMailbox packets_;
  ReturnMailbox returns_;
  UiMailbox ui_;
  Renderer renderer_{display_->device(), jobs_, &returns_.reports};
  Simulation simulation_{{}, jobs_, packets_, returns_};
  Editor editor_{simulation_.world()};
  Debugger debugger_{ui_, {.reports = &returns_.reports}};
};

}  // namespace tercet::detail
