#include "world/screen/screen_chain_maker.h"

#include <algorithm>

namespace tercet::detail {
namespace {

// The effect's blending and stencil hold, but a screen has no depth and no back.
Look::Part screenPass(const std::shared_ptr<const Shader>& shader, const MaterialPtr& material, RenderState flags) {
  PipelineState state = shader->states ? shader->states->over(flags) : pipelineStateOf(flags);
  state.depth = {.test = Comparison::Always, .write = false};
  state.cull = Cull::None;
  return {
      .shader = shader, .material = material, .states = flagsOf(state), .exactStates = state, .standInMaterial = true};
}

Result<ScreenChain::Link> makeScreenLink(const ScreenEffect& source, LookMaker& looks) {
  const Effect& effect = *source.effect;
  ShaderFamily& family = ShaderFamily::of(effect);
  Result<ScreenPlan> plan = planScreenEffect(*family.file(), effect.technique(), source.parameters);
  if (!plan) return plan.error();

  const MaterialPtr material =
      looks.withLatestImages(std::make_shared<const Material>(Material{.parameters = source.parameters}));
  ShaderForm form = looks.formFor(effect, *material);
  form.screen = true;
  const Result<ShaderPasses> shaders = family.passes(form);
  if (!shaders) return shaders.error();

  ScreenChain::Link link{&family, std::move(plan).value()};
  link.passes.reserve(shaders.value().size());
  for (const std::shared_ptr<const Shader>& shader : shaders.value())
    link.passes.push_back(screenPass(shader, material, effect.states()));
  return link;
}

bool asksForCoverage(const ScreenChain::Link& link) {
  return std::ranges::any_of(link.plan.steps, [](const ScreenStep& step) { return step.wantsCoverage(); });
}

}  // namespace

const std::shared_ptr<const ScreenChain>& ScreenChainMaker::update(std::span<const ScreenEffect> effects,
                                                                   LookMaker& looks) {
  if (std::ranges::equal(effects, effects_) && (effects.empty() || refreshes_ == looks.refreshes())) return chain_;
  effects_.assign(effects.begin(), effects.end());
  refreshes_ = looks.refreshes();
  return chain_ = make(looks);
}

std::shared_ptr<const ScreenChain> ScreenChainMaker::make(LookMaker& looks) {
  ScreenChain chain;
  for (const ScreenEffect& effect : effects_) {
    // A file that has never been good has had its warning, and a magenta screen would hide the game.
    if (ShaderFamily::of(*effect.effect).placeholder) continue;
    Result<ScreenChain::Link> link = makeScreenLink(effect, looks);
    link ? chain.links.push_back(std::move(link).value())
         : looks.warnOnce(link.error().message() + "; it is not run over the screen");
  }
  if (std::ranges::any_of(chain.links, asksForCoverage)) chain.backgroundMask = backgroundMask();
  return chain.links.empty() ? nullptr : std::make_shared<const ScreenChain>(std::move(chain));
}

Look::Part ScreenChainMaker::backgroundMask() {
  if (!maskShader_) {
    maskShader_ = ShaderFamily("the background's mask", R"(
      float4 vertexMain(float3 corner : POSITION) : SV_Position { return float4(corner.xy, 0, 1); }
      float4 pixelMain() : SV_Target { return 0; })")
                      .shader(0)
                      .value();
  }
  constexpr PipelineState kAlphaOfTheFarthest{
      .blend = {.writeMask = 8}, .depth = {Comparison::Equal, false}, .cull = Cull::None};
  return {.shader = maskShader_, .material = std::make_shared<const Material>(), .exactStates = kAlphaOfTheFarthest};
}

}  // namespace tercet::detail
