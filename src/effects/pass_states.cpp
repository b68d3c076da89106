#include "effects/pass_states.h"

namespace tercet::detail {

PipelineState PassStates::over(RenderState flags) const {
  const PipelineState base = pipelineStateOf(flags);
  PipelineState whole = state;
  if (!setsBlend) {
    whole.blend.enabled = base.blend.enabled;
    whole.blend.color = base.blend.color;
    whole.blend.alpha = base.blend.alpha;
  }
  if (!setsDepthTest) whole.depth.test = base.depth.test;
  if (!setsDepthWrite) whole.depth.write = base.depth.write && whole.depth.write;
  if (!setsCull) whole.cull = base.cull;
  return whole;
}

RenderState flagsOf(const PipelineState& state) {
  const auto flagIf = [](bool holds, RenderState flag) { return holds ? flag : RenderState::None; };
  const bool blends = state.blend.enabled && state.blend.color != BlendEquation{};
  const bool adds = state.blend.color.target == BlendFactor::One;
  return flagIf(state.depth.test != Comparison::Always, RenderState::DepthTest) |
         flagIf(state.depth.write, RenderState::DepthWrite) | flagIf(state.cull != Cull::Back, RenderState::TwoSided) |
         flagIf(blends, adds ? RenderState::AdditiveBlend : RenderState::AlphaBlend);
}

}  // namespace tercet::detail
