#pragma once

#include <tercet/world/hud.h>

#include <cstdint>
#include <span>

namespace tercet::detail {

struct Packet;
struct WorldState;

class HudSync {
 public:
  explicit HudSync(WorldState& state);

  void beginTick();
  void release(std::span<const std::uint32_t> freed);
  void write(Packet& packet);

  Hud face;

 private:
  [[maybe_unused]] WorldState& state_;
};

}  // namespace tercet::detail
