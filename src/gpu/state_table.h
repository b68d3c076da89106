#pragma once

#include <algorithm>
#include <vector>

#include "gpu/device.h"

namespace tercet::detail::gpu {

// Numbers a device's pipeline states densely. Those that RenderState flags stand for come first.
class StateTable {
 public:
  StateTable() {
    states_.reserve(kFlagStates);
    for (std::uint32_t flags = 0; flags < kFlagStates; ++flags) states_.push_back(pipelineStateOf(RenderState{flags}));
  }

  StateId add(const PipelineState& state) {
    const auto found = std::find(states_.begin() + kFlagStates, states_.end(), state);
    const StateId id{static_cast<std::uint32_t>(found - states_.begin())};
    if (found == states_.end()) states_.push_back(state);
    usesStencil_ = usesStencil_ || state.stencil.enabled;
    return id;
  }

  static std::uint32_t numberOf(const Pipeline& pipeline) {
    return pipeline.state != StateId{} ? static_cast<std::uint32_t>(pipeline.state)
                                       : static_cast<std::uint32_t>(pipeline.states) % kFlagStates;
  }
  const PipelineState& operator[](std::uint32_t number) const { return states_[number]; }

  // Until then a picture needs no stencil, which would double the size of its depth buffer.
  bool usesStencil() const { return usesStencil_; }

 private:
  static constexpr std::uint32_t kFlagStates = 32;

  std::vector<PipelineState> states_;
  bool usesStencil_ = false;
};

}  // namespace tercet::detail::gpu
