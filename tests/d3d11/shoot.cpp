#include "app/runtime.h"
#include "d3d11/scenes.h"
#include "debugger/debugger.h"
#include "edits/editor.h"

namespace tercet::test {
namespace {

constexpr glm::ivec2 kSceneSize{320, 240}, kDebuggerSize{1024, 600};

detail::UiFrame makeDebuggerFrame(const Scene& scene) {
  Engine engine =
      Engine::create({.width = kDebuggerSize.x, .height = kDebuggerSize.y, .backend = Backend::Null}).value();
  scene.stage(engine.world());
  engine.tick();
  detail::Editor editor(engine.world());
  detail::UiMailbox shown;
  detail::Debugger debugger(shown, {});
  debugger.attach(engine.world(), editor);
  debugger.setOpen(true);
  const auto send = [&](std::vector<InputEvent> events) {
    debugger.takeInput(events);
    for (int i = 0; i < 4; ++i) debugger.frame(0.1f);
  };
  send({InputEvent::resize(kDebuggerSize.x, kDebuggerSize.y)});
  const Viewport view = shown.latest().scene;
  send({InputEvent::mouseMove((view.position + view.size / 2.0f) * Vec2(kDebuggerSize), Vec2(0)),
        InputEvent::press(Key::MouseLeft), InputEvent::release(Key::MouseLeft)});
  return shown.latest();
}

// It shows times, so it is made once, and each device draws the same one.
const detail::UiFrame& debuggerOver(const Scene& scene) {
  static const detail::UiFrame kFrame = makeDebuggerFrame(scene);
  return kFrame;
}

}  // namespace

Shots shoot(const Scene& scene, Backend backend) {
  const glm::ivec2 size = scene.withDebugger ? kDebuggerSize : kSceneSize;
  const auto runtime = detail::Runtime::create({.width = size.x,
                                                .height = size.y,
                                                .assetRoot = TERCET_SOURCES "/examples",
                                                .backend = backend,
                                                .headless = true})
                           .value();
  const auto simulation = runtime->makeSimulation(true, false, Vec2(size));
  Shots shots{runtime->device().name()};
  const auto take = [&] {
    simulation->tick();
    runtime->receive();
    shots.stats = runtime->draw(0);
    return runtime->capture();
  };

  World& world = simulation->world();
  world.graphics() = {.antialiasing = Antialiasing::Off, .anisotropy = 1, .shadowSize = 512};
  scene.stage(world);
  shots.without = take();
  scene.addSubject(world);
  if (scene.withDebugger) {
    runtime->ui.begin() = debuggerOver(scene);
    runtime->ui.send();
  }
  shots.with = take();
  return shots;
}

}  // namespace tercet::test
