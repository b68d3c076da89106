#pragma once

#include <tercet/app/settings.h>

#include <atomic>
#include <mutex>

#include "audio/openal_sound.h"
#include "frame/ui/ui_mailbox.h"
#include "platform/display.h"
#include "render/renderer.h"
#include "world/simulation.h"

namespace tercet::detail {

// The render thread's half of a running engine, and the mailboxes that lead to the other half.
class Runtime {
 public:
  static Result<std::unique_ptr<Runtime>> create(const Settings& settings);
  ~Runtime();

  ReturnMailbox returns;
  UiMailbox ui;

  // The simulation thread sets these.
  std::atomic<float> speed = 1;            // of the game's time; 0 while it is paused
  std::atomic<bool> replaying = false;     // so the game may not capture the mouse
  std::atomic<bool> redrawWanted = false;  // in lockstep, though no tick has run

  // ---- On the simulation thread

  // In a repeatable run, nothing depends on how long a load takes. The last simulation must have been destroyed, and
  // its picture stays until showNewWorld().
  std::unique_ptr<Simulation> makeSimulation(bool repeatable, bool reloadsByDefault, Vec2 size);
  void showNewWorld();
  OpenAlSound& sound() { return sound_; }
  bool packetTaken() const { return !sending_->waiting(); }

  // ---- On the render thread

  void pumpEvents();

  // The first packet of a new world starts the renderer afresh.
  bool packetWaiting() const { return worldOffered_ || receiving_->waiting(); }
  const Packet* takePacket();
  const Packet* receive() { return apply(takePacket()); }
  const Packet* apply(const Packet* packet);

  const FrameStats& draw(float ticksSince);
  float latestTickShownAt() const { return renderer_->latestTickShownAt(); }
  void drawLatestTick() { draw(latestTickShownAt()); }
  Image capture();

  const Settings& settings() const { return settings_; }
  const Window* window() const { return window_; }
  const gpu::Device& device() const { return *device_; }
  const FrameStats& stats() const { return renderer_->stats(); }
  glm::ivec2 pictureSize() const {
    return window_ ? window_->pictureSize() : glm::ivec2(settings_.width, settings_.height);
  }

 private:
  explicit Runtime(const Settings& settings) : settings_(settings), jobs_(settings.threads) {}

  Result<void> openDevice();
  void makeCurrent();
  void makeRenderer();

  Settings settings_;
  Jobs jobs_;
  OpenAlSound sound_;
  std::unique_ptr<Display> display_;
  Window* window_ = nullptr;  // the display's, if it has one
  gpu::Device* device_ = nullptr;
  std::unique_ptr<Renderer> renderer_;
  WindowSettings windowSettings_;

  // Each world has a mailbox of its own, in which its packets merge until it is shown.
  std::shared_ptr<PacketMailbox> receiving_ = std::make_shared<PacketMailbox>(), sending_, offered_;
  std::atomic<bool> worldOffered_ = false;
  std::mutex offering_;
};

}  // namespace tercet::detail
