#include "world/look_passes.h"

#include <algorithm>
#include <span>

namespace tercet::detail {
namespace {

constexpr RenderState kAnyBlend = RenderState::AlphaBlend | RenderState::AdditiveBlend;

// The first pass decides whether all are sorted by depth. After an opaque one, a pass that blends is still instanced,
// among the draws that write no depth.
RenderState noEarlierThan(RenderState before, RenderState states) {
  if (has(before, kAnyBlend)) return has(states, kAnyBlend) ? states : states | RenderState::AlphaBlend;
  if (has(states, kAnyBlend)) states = states & ~(kAnyBlend | RenderState::DepthWrite);
  return states & (before | ~RenderState::Opaque);
}

// One pass casts the shadow. One that draws only back faces is likely to be an outline, which is larger than its
// object.
void chooseCaster(std::span<Look::Part> passes) {
  const auto rank = [](const Look::Part& pass) {
    const RenderState states = pass.exactStates ? flagsOf(*pass.exactStates) : pass.states;
    if (!has(states, RenderState::DepthWrite) || has(states, kAnyBlend)) return 0;
    return pass.exactStates && pass.exactStates->cull == Cull::Front ? 1 : 2;
  };
  Look::Part& best = *std::ranges::max_element(passes, {}, rank);
  for (Look::Part& pass : passes) pass.castsShadow &= &pass == &best && rank(pass) > 0;
}

}  // namespace

void appendPasses(const Look::Part& part, const ShaderPasses& passes, std::vector<Look::Part>& parts) {
  if (passes.empty()) return;
  const std::size_t first = parts.size();
  parts.resize(first + passes.size(), part);
  const std::span<Look::Part> added = std::span(parts).subspan(first);
  for (std::uint32_t i = 0; i < added.size(); ++i) {
    Look::Part& pass = added[i];
    pass.shader = passes[i];
    pass.pass = i;
    if (!pass.shader->states) continue;
    pass.exactStates = pass.shader->states->over(part.states);
    pass.states = flagsOf(*pass.exactStates);
    if (i > 0) pass.states = noEarlierThan(added[i - 1].states, pass.states);
  }
  chooseCaster(added);
}

}  // namespace tercet::detail
