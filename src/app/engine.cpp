#include <tercet/app/engine.h>

#include "app/runtime.h"

namespace tercet {

struct Engine::Parts {
  std::unique_ptr<detail::Runtime> runtime;
  std::unique_ptr<detail::Simulation> simulation;
};

Result<Engine> Engine::create(const Settings& settings) {
  Result<std::unique_ptr<detail::Runtime>> runtime = detail::Runtime::create(settings);
  if (!runtime) return runtime.error();
  auto parts = std::make_unique<Parts>();
  parts->runtime = std::move(runtime).value();
  parts->simulation = parts->runtime->makeSimulation(true, false, Vec2(parts->runtime->pictureSize()));
  return Engine(std::move(parts));
}

Engine::Engine(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

World& Engine::world() { return parts_->simulation->world(); }

void Engine::send(const InputEvent& event) { parts_->runtime->returns.send(event); }

void Engine::tick(int count) {
  for (int i = 0; i < count; ++i) {
    parts_->runtime->pumpEvents();
    parts_->simulation->tick();
  }
}

const FrameStats& Engine::draw(float ticksSince) {
  parts_->runtime->receive();
  return parts_->runtime->draw(ticksSince);
}

Image Engine::capture() { return parts_->runtime->capture(); }

std::string Engine::deviceName() const { return parts_->runtime->device().name(); }

}  // namespace tercet
