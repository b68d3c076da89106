// Stands for the whole module when TERCET_DEBUGGER is off.
#include "debugger/debugger.h"

namespace tercet::detail {

bool Debugger::available() { return false; }

Debugger::Debugger(UiMailbox& out, const DebuggerHost& host) : out_(out), host_(host) {}
Debugger::~Debugger() = default;

void Debugger::attach(World& world, Editor& editor) {
  world_ = &world;
  editor_ = &editor;
}

void Debugger::detach() {}
void Debugger::setOpen(bool /*open*/) { out_.begin() = {}; }
void Debugger::takeInput(std::vector<InputEvent>& /*events*/) {}
void Debugger::afterTick() {}
void Debugger::frame(float /*seconds*/) {}
bool Debugger::showProgress(const std::string& /*what*/, float /*share*/) { return true; }

}  // namespace tercet::detail
