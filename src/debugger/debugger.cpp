#include "debugger/debugger.h"

#include "debugger/shell/shell.h"

namespace tercet::detail {

bool Debugger::available() { return true; }

Debugger::Debugger(UiMailbox& out, const DebuggerHost& host)
    : out_(out), host_(host), router_(std::make_shared<InputRouter>()) {}

Debugger::~Debugger() { detach(); }

void Debugger::attach(World& world, Editor& editor) {
  detach();
  world_ = &world;
  editor_ = &editor;
}

void Debugger::detach() {
  if (shell_) shell_->leaveWorld();
  world_ = nullptr;
  editor_ = nullptr;
}

void Debugger::setOpen(bool open) {
  router_->setOpen(open);
  show(open);
}

void Debugger::show(bool open) {
  if (std::exchange(open_, open) == open) return;
  if (open) {
    if (!shell_) shell_ = std::make_shared<Shell>(host_, *router_);
    return;
  }
  shell_->close();
  out_.begin() = {};
  out_.send();
}

// Closing waits for frame(), which first acts on what was done before F1.
void Debugger::takeInput(std::vector<InputEvent>& events) {
  router_->route(events);
  if (router_->open() || !router_->forDebugger().empty()) show(true);
}

void Debugger::afterTick() {
  if (open_) shell_->afterTick();
}

void Debugger::frame(float seconds) {
  if (!open_ || !world_) return;
  const UiFrame& shown = shell_->frame(*world_, *editor_, seconds);
  if (!router_->open() && router_->forDebugger().empty()) return show(false);
  out_.begin() = shown;
  out_.send();
}

bool Debugger::showProgress(const std::string& what, float share) {
  if (!open_) return true;
  const bool goesOn = shell_->progress(what, share, out_.begin());
  out_.send();
  return goesOn;
}

}  // namespace tercet::detail
