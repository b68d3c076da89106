#pragma once

#include <tercet/app/settings.h>
#include <tercet/world/world.h>

#include <memory>
#include <vector>

namespace tercet {

// What two loudspeakers would play, as samples from -1 to 1.
struct SoundCapture {
  static constexpr int kRate = 48000;  // samples a second

  std::vector<float> left, right;
};

// The whole engine on the calling thread, stepped by hand: for tests and tools. A game uses App.
class Engine {
 public:
  static Result<Engine> create(const Settings& settings = {.headless = true});
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  World& world();

  // As if from the player. The next tick sees it.
  void send(const InputEvent& event);

  // Changes made between ticks are sent to the renderer by the next one.
  void tick(int count = 1);

  // Draws the moment `ticksSince` ticks after the last one: 0.25 is a quarter of the way to the next.
  const FrameStats& draw(float ticksSince = 0);

  // The picture of the last draw().
  Image capture();

  // Runs ticks as tick() does, and gives what is heard in them. It needs no sound device.
  Result<SoundCapture> listen(int ticks);

  // Such as "OpenGL 4.5 on llvmpipe".
  std::string deviceName() const;

 private:
  struct Parts;
  explicit Engine(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace tercet
