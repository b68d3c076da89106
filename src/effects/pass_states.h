#pragma once

#include "core/pipeline_state.h"

namespace tercet::detail {

// The states that a pass asks for, in the device's terms.
struct PassStates {
  PipelineState state{};

  // A group that it does not set is left to the effect's RenderState and the material.
  bool setsBlend = false, setsDepthTest = false, setsDepthWrite = false, setsCull = false;

  PipelineState over(RenderState flags) const;
};

// The flags that come nearest, by which draws are put in order.
RenderState flagsOf(const PipelineState& state);

}  // namespace tercet::detail
