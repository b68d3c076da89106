#include "app/runtime.h"

#include <fmt/core.h>

#include "assets/linked_importer.h"
#include "entities/built_in_classes.h"
#include "platform/user_folder.h"
#include "world/audio/audio_sync.h"

namespace tercet::detail {
namespace {

WindowSettings windowSettingsOf(const Settings& settings) {
  return {settings.title, settings.fullScreen, settings.vsync};
}

Result<void> check(const Settings& settings) {
  if (std::min(settings.width, settings.height) < 1 || std::max(settings.width, settings.height) > kMaxImageSize) {
    return Error{.cause = fmt::format("a picture cannot be {} x {}; each side is from 1 to {}", settings.width,
                                      settings.height, kMaxImageSize)};
  }
  if (!(settings.tickRate >= 1 && settings.tickRate <= 10000)) {
    return Error{.cause = fmt::format("the tick rate is from 1 to 10000, not {}", settings.tickRate)};
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Runtime>> Runtime::create(const Settings& settings) {
  if (const Result<void> valid = check(settings); !valid) return valid.error();
  std::unique_ptr<Runtime> runtime(new Runtime(settings));
  // First, while the display has started no threads.
  if (!settings.mute && !settings.headless && settings.backend != Backend::Null)
    runtime->sound_.useSpeakers(runtime->speed);
  if (const Result<void> opened = runtime->openDevice(); !opened) return opened.error();
  runtime->makeRenderer();
  runtime->returns.send(InputEvent::resize(runtime->pictureSize().x, runtime->pictureSize().y,
                                           runtime->window_ ? runtime->window_->pixelsPerPoint() : 1));
  return runtime;
}

Runtime::~Runtime() { makeCurrent(); }

Result<void> Runtime::openDevice() {
  Result<std::unique_ptr<Display>> opened = openDisplay(
      {settings_.backend, settings_.headless, settings_.width, settings_.height, windowSettingsOf(settings_)});
  if (!opened) return opened.error();
  display_ = std::move(opened).value();
  window_ = display_->window();
  device_ = &display_->device();
  return {};
}

void Runtime::makeRenderer() {
  makeCurrent();
  renderer_.reset();
  renderer_ = std::make_unique<Renderer>(*device_, jobs_, &returns.reports);
}

std::unique_ptr<Simulation> Runtime::makeSimulation(bool repeatable, bool reloadsByDefault, Vec2 size) {
  addBuiltInClasses();
  WorldConfig config{.tickRate = settings_.tickRate,
                     .seed = settings_.seed,
                     .assetRoot = programFolder() / settings_.assetRoot,
                     .importer = linkedImporter(),
                     .window = windowSettingsOf(settings_),
                     .traceIo = settings_.traceIo};
  sending_ = sending_ ? std::make_shared<PacketMailbox>() : receiving_;
  auto simulation = std::make_unique<Simulation>(std::move(config), jobs_, *sending_, returns, size);
  const bool reload = settings_.reloadAssets.value_or(reloadsByDefault && !repeatable && window_);
  WorldState& state = WorldState::of(simulation->world());
  state.assetUpdates.setRules({repeatable, reload});
  state.audio->use(sound_);
  state.outside.game = settings_.title;
  state.outside.userFolder = userFolderOf(settings_.title);
  return simulation;
}

void Runtime::showNewWorld() {
  const std::lock_guard lock(offering_);
  offered_ = sending_;
  worldOffered_ = true;
}

const Packet* Runtime::takePacket() {
  if (worldOffered_) {
    {
      const std::lock_guard lock(offering_);
      receiving_ = std::move(offered_);
      worldOffered_ = false;
    }
    makeRenderer();
  }
  return receiving_->take();
}

void Runtime::pumpEvents() {
  if (window_) window_->pumpEvents(returns);
}

const Packet* Runtime::apply(const Packet* packet) {
  if (!packet) return nullptr;
  makeCurrent();
  windowSettings_ = packet->stage.window;
  windowSettings_.captureMouse &= !replaying;
  if (window_) window_->apply(windowSettings_);
  if (window_) window_->apply(packet->stage.rumbles);
  renderer_->apply(*packet);
  return packet;
}

const FrameStats& Runtime::draw(float ticksSince) {
  makeCurrent();
  const UiFrame& shown = ui.latest();
  if (window_) window_->apply(shown.window);
  returns.send(renderer_->draw(ticksSince, pictureSize().x, pictureSize().y, shown));
  return stats();
}

Image Runtime::capture() {
  makeCurrent();
  return device_->readFrame();
}

void Runtime::makeCurrent() {
  if (display_) display_->makeCurrent();
}

}  // namespace tercet::detail
