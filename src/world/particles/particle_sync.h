#pragma once

#include <cstdint>
#include <span>

namespace tercet::detail {

struct Packet;
struct WorldState;

class ParticleSync {
 public:
  explicit ParticleSync(WorldState& state) : state_(state) {}

  void release(std::span<const std::uint32_t> freed);
  void write(Packet& packet);

 private:
  [[maybe_unused]] WorldState& state_;
};

}  // namespace tercet::detail
