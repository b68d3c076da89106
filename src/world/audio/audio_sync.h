#pragma once

#include <tercet/world/audio.h>

#include <cstdint>
#include <span>

namespace tercet::detail {

struct WorldState;

class AudioSync {
 public:
  explicit AudioSync(WorldState& state) : state_(state) {}

  void beginTick();
  void release(std::span<const std::uint32_t> freed);
  void endTick();

  Audio face;

 private:
  [[maybe_unused]] WorldState& state_;
};

}  // namespace tercet::detail
