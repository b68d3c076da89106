// All that the app sees of the debugger. In a build without it, a Debugger never opens and takes no input.
#pragma once

#include <tercet/frame/input_event.h>

#include <memory>
#include <string>
#include <vector>

#include "debugger/host.h"
#include "frame/ui/ui_mailbox.h"

namespace tercet::detail {

class InputRouter;
class Shell;

// It belongs to the simulation thread, is called only between ticks, and outlives the worlds that it looks at.
class Debugger {
 public:
  // False when TERCET_DEBUGGER is off.
  static bool available();

  Debugger(UiMailbox& out, const DebuggerHost& host);
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;
  ~Debugger();

  // A world must be detached before it ends, or outlast the debugger. The layout, the free camera and the selection
  // carry over to the next.
  void attach(World& world, Editor& editor);
  void detach();

  bool isOpen() const { return open_; }
  void setOpen(bool open);

  // Give it each event once, open or not. It leaves those that are the game's, and may add releases. F1 is its own.
  void takeInput(std::vector<InputEvent>& events);

  // These do nothing while it is closed.
  // afterTick() lets panels see every tick. frame() acts on the input, which may edit the world, and sends a UiFrame;
  // `seconds` is the real time since the last one.
  void afterTick();
  void frame(float seconds);

  // In place of frame() during a long job, with or without a world. `share` is from 0 to 1. False if the user cancels.
  bool showProgress(const std::string& what, float share);

  // Null until it has first been opened.
  Shell* shell() { return shell_.get(); }

 private:
  void show(bool open);

  UiMailbox& out_;
  DebuggerHost host_;
  World* world_ = nullptr;
  Editor* editor_ = nullptr;
  bool open_ = false;
  std::shared_ptr<InputRouter> router_;
  std::shared_ptr<Shell> shell_;  // these are shared only so that a build without the debugger needs no destructors
};

}  // namespace tercet::detail
