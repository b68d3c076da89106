#pragma once

#include <tercet/app/settings.h>

#include "platform/display.h"
#include "render/renderer.h"
#include "world/simulation.h"

namespace tercet::detail {

// The render thread's half of a running engine, and the mailboxes that lead to the other half.
class Runtime {
 public:
  static Result<std::unique_ptr<Runtime>> create(const Settings& settings);
  ~Runtime();

  PacketMailbox packets;
  ReturnMailbox returns;

  // On the thread that is to run it. In a repeatable run, nothing depends on how long a load takes.
  std::unique_ptr<Simulation> makeSimulation(bool repeatable);

  void pumpEvents();

  // Takes and applies the waiting packet, if there is one.
  const Packet* receive() { return apply(packets.take()); }
  const Packet* apply(const Packet* packet);

  const FrameStats& draw(float ticksSince);
  void drawLatestTick() { draw(renderer_->latestTickShownAt()); }
  Image capture();

  const Settings& settings() const { return settings_; }
  const Window* window() const { return window_; }
  const gpu::Device& device() const { return *device_; }
  const FrameStats& stats() const { return renderer_->stats(); }

 private:
  explicit Runtime(const Settings& settings) : settings_(settings), jobs_(settings.threads) {}

  Result<void> openDevice();
  void makeCurrent();
  glm::ivec2 pictureSize() const {
    return window_ ? window_->pictureSize() : glm::ivec2(settings_.width, settings_.height);
  }

  Settings settings_;
  Jobs jobs_;
  std::unique_ptr<Display> display_;
  Window* window_ = nullptr;  // the display's, if it has one
  gpu::Device* device_ = nullptr;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace tercet::detail
