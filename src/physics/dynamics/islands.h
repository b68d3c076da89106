#pragma once

#include "physics/dynamics/joint_table.h"

namespace tercet::detail::bullet {

// Bodies that contacts and joints tie together. They are solved together, and sleep together.
struct Island {
  std::span<const std::uint32_t> bodies, pairs, joints;
};

class Islands {
 public:
  // Of the bodies that are awake, and `pairs`, whose bodies all are.
  std::span<const Island> find(ContactGraph& graph, std::span<const std::uint32_t> pairs, JointTable& joints);

  std::span<const Island> all() const { return islands_; }

 private:
  std::uint32_t rootOf(std::uint32_t member);

  std::vector<Island> islands_;
  std::vector<std::uint32_t> parents_, starts_, found_, bodies_, pairs_, joints_;
};

}  // namespace tercet::detail::bullet
