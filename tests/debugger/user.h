// Someone at the debugger, in this process: they click on what they see, by its name.
#pragma once

#include <gmock/gmock.h>
#include <tercet/tercet.h>

#include "debugger/debugger.h"
#include "debugger/shell/shell.h"
#include "frame/mailbox.h"
#include "replay/time_control.h"
#include "support/near.h"
#include "support/scratch_folder.h"

namespace tercet::test {

// With it the debugger has its timeline, and so the layout that it has in a game.
class StillTime final : public detail::TimeControl {
 public:
  detail::TimeState state() const override { return {}; }
  void pause() override {}
  void resume() override {}
  void step() override {}
  void setSpeed(double) override {}
  void seek(std::uint64_t) override {}
  void takeOver() override {}
};

class User {
 public:
  explicit User(Vec2 size = {1280, 720});

  // Gives the events to the debugger all at once, as after a slow frame, and lets it act on them.
  void send(std::vector<InputEvent> events);
  void frames(int count = 1);

  void open();
  void tap(std::initializer_list<Key> chord);
  void type(std::u32string_view text);
  void click(Vec2 place, Key button = Key::MouseLeft);
  void click(std::string_view name) { click(at(name)); }
  void drag(Vec2 from, Vec2 to, Key button = Key::MouseLeft);

  bool sees(std::string_view name) { return shell().ui().findMark(name).has_value(); }
  Vec2 at(std::string_view name);
  Vec2 at(Vec3 point) { return glm::round(shell().view().worldToScreen(point).value()); }

  detail::Shell& shell() { return *debugger.shell(); }
  Ref<Spatial> selected() { return shell().selection().primary(); }
  void select(Ref<Spatial> object);
  Ref<WorldObject> box(std::string_view name, Vec3 position);

  ScratchFolder folder;
  Engine engine = Engine::create({.assetRoot = folder.path(), .backend = Backend::Null}).value();
  World& world = engine.world();
  detail::Editor editor{world};
  detail::UiMailbox shown;
  StillTime time;
  detail::ReportMailbox reports;
  detail::Debugger debugger{shown, {.time = &time, .reports = &reports}};
  std::vector<InputEvent> sent, gameGot;
};

}  // namespace tercet::test
