#pragma once

#include <array>
#include <queue>

#include "world/audio/voice_picker.h"

namespace tercet::detail {

// Keeps the time of a world's sounds, which is all of them that a game can see. A source's position in its clip is a
// function of the tick, so one that is playing is not visited until it ends.
class AudioSync {
 public:
  explicit AudioSync(WorldState& state);

  // Before the first sound is named. It must outlast the world.
  void use(SoundSystem& system);

  // Both are called in a paused world too.
  void beginTick();
  void endTick();

  // There are two clocks, one of which stands still while the world is paused.
  std::uint64_t now(bool whilePaused) const { return clocks_[whilePaused].now; }
  double tickRate() const { return tickRate_; }

  // After any change to whether a source advances, or to when it will end.
  void reschedule(SoundSource& source);
  void unlist(SoundSource& source);

  Audio face{*this};
  World& world;
  SoundFiles files;
  VoicePicker picker;

 private:
  using Ending = std::pair<std::uint64_t, std::uint32_t>;  // a tick and a slot
  struct SoundClock {
    std::uint64_t now = 0;
    std::priority_queue<Ending, std::vector<Ending>, std::greater<>> endings;
  };

  void advance(bool whilePaused);

  WorldState& state_;
  double tickRate_;
  bool paused_ = false;  // in this tick
  std::array<SoundClock, 2> clocks_;
  std::vector<SoundSource*> advancing_;
};

}  // namespace tercet::detail
