#pragma once

#include <cstdint>
#include <span>

namespace tercet::detail {

struct WorldState;

class Schedule {
 public:
  explicit Schedule(WorldState& state) : state_(state) {}

  void advance();
  void release(std::span<const std::uint32_t> freed);

 private:
  [[maybe_unused]] WorldState& state_;
};

}  // namespace tercet::detail
