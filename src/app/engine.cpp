#include <tercet/app/engine.h>

#include "app/runtime.h"

namespace tercet {

struct Engine::Parts {
  std::unique_ptr<detail::Runtime> runtime;
  std::unique_ptr<detail::Simulation> simulation;
};

Result<Engine> Engine::create(const Settings& settings) {
  Settings muted = settings;
  muted.mute = true;
  Result<std::unique_ptr<detail::Runtime>> runtime = detail::Runtime::create(muted);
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

Result<SoundCapture> Engine::listen(int ticks) {
  SoundCapture heard;
  const double samplesPerTick = SoundCapture::kRate / parts_->runtime->settings().tickRate;
  for (int i = 0; i < ticks; ++i) {
    const Result<void> mixed = parts_->runtime->sound().capture([this] { tick(); }, SoundCapture::kRate, samplesPerTick,
                                                                heard.left, heard.right);
    if (!mixed) return mixed.error();
  }
  return heard;
}

const FrameStats& Engine::draw(float ticksSince) {
  parts_->runtime->receive();
  return parts_->runtime->draw(ticksSince);
}

Image Engine::capture() { return parts_->runtime->capture(); }

std::string Engine::deviceName() const { return parts_->runtime->device().name(); }

}  // namespace tercet
