#include "render/screen/screen_effects.h"

#include <algorithm>

#include "core/srgb.h"

namespace tercet::detail {

void ScreenEffects::apply(const Stage& stage) {
  gamma_ = stage.graphics.gamma;
  std::erase_if(chains_, [&](const auto& entry) {
    return std::ranges::none_of(stage.cameras,
                                [&](const StageCamera& camera) { return camera.slot == entry.first && camera.screen; });
  });
  for (const StageCamera& camera : stage.cameras) {
    if (!camera.screen) continue;
    Chain& chain = chains_[camera.slot];
    if (chain.source != camera.screen) chain = remake(std::move(chain), camera.screen);
  }
}

// An effect that stays keeps its textures, which may hold what it drew in earlier frames.
ScreenEffects::Chain ScreenEffects::remake(Chain old, const std::shared_ptr<const ScreenChain>& source) {
  Chain chain{source};
  chain.links.reserve(source->links.size());
  for (const ScreenChain::Link& each : source->links) {
    const auto same = std::ranges::find_if(
        old.links, [&](const Link& link) { return link.targets && link.source->effect == each.effect; });
    Link link{&each, {}, same != old.links.end() ? std::move(same->targets) : std::make_unique<ScreenTargets>(device_)};
    link.passes.reserve(each.passes.size());
    for (const Look::Part& pass : each.passes) link.passes.push_back(looks_.makePart(pass, nullptr));
    chain.links.push_back(std::move(link));
  }
  if (source->backgroundMask.shader) chain.backgroundMask = looks_.makePart(source->backgroundMask, nullptr);
  return chain;
}

bool ScreenEffects::drawsBackdrop(const StageCamera& camera) {
  return camera.screen && std::ranges::any_of(camera.screen->links, [](const ScreenChain::Link& link) {
           return !link.plan.beforeScene.empty();
         });
}

gpu::PassDesc ScreenEffects::drawBefore(const StageCamera& camera, gpu::PassDesc pass, FrameStats& stats) {
  if (!camera.screen) return pass;
  Chain& chain = chains_.at(camera.slot);
  for (Link& link : chain.links) link.targets->fit(link.source->plan.targets, pass.area, worksInLight(link));
  if (!drawsBackdrop(camera)) return pass;
  device_.beginPass(pass, {});
  device_.endPass();
  run(chain, &ScreenPlan::beforeScene, pass, stats);
  pass.clearColor.reset();
  return pass;
}

void ScreenEffects::drawAfter(const StageCamera& camera, const gpu::PassDesc& pass, FrameStats& stats) {
  if (!camera.screen) return;
  Chain& chain = chains_.at(camera.slot);
  run(chain, &ScreenPlan::afterScene, pass, stats);
  run(chain, &ScreenPlan::steps, pass, stats);
}

void ScreenEffects::run(Chain& chain, std::vector<ScreenStep> ScreenPlan::*steps, const gpu::PassDesc& camera,
                        FrameStats& stats) {
  const gpu::PassDesc overPicture{.target = camera.target, .area = camera.area, .clearDepth = false};
  for (const Link& link : chain.links) {
    for (const ScreenStep& step : link.source->plan.*steps) {
      const bool intoPicture = step.target == ScreenStep::kPicture;
      gpu::PassDesc pass = intoPicture ? overPicture : link.targets->passInto(step.target);
      if (step.kind == ScreenStep::Kind::Draw) {
        draw(link, step, pass, 1.0f / Vec2(camera.area.width, camera.area.height), stats);
      } else if (step.kind == ScreenStep::Kind::Capture) {
        if (step.wantsCoverage()) quad_.draw(overPicture, chain.backgroundMask, {}, Vec2(0), stats);
        device_.copy(camera.target, camera.area, pass.target);
      } else {
        // The picture is cleared with light, which this effect's colour is not.
        const bool decode = intoPicture && gamma_ && !worksInLight(link);
        const Vec4 color = step.color;
        pass.clearColor =
            Color::from(decode ? Vec4(decodeSrgb(color.r), decodeSrgb(color.g), decodeSrgb(color.b), 1) : color);
        device_.beginPass(pass, {});
        device_.endPass();
      }
      if (!intoPicture) link.targets->finish(step.target);
    }
  }
}

void ScreenEffects::draw(const Link& link, const ScreenStep& step, const gpu::PassDesc& pass, Vec2 texel,
                         FrameStats& stats) {
  constexpr SamplerState kAsASprite{.addressU = Address::Clamp, .addressV = Address::Clamp};
  const std::vector<ScreenTarget>& targets = link.source->plan.targets;
  const std::vector<Shader::Texture>& slots = link.source->passes[step.pass].shader->textures;
  const GpuPart& part = link.passes[step.pass];
  std::array<Surface::Texture, kTextureSlots> textures;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    const auto found = std::ranges::find(targets, slots[slot].source.name, &ScreenTarget::name);
    const auto target = static_cast<std::size_t>(found - targets.begin());
    // No device reads a texture while it draws into it.
    const bool readable = found != targets.end() && target != step.target && slots[slot].kind == TextureKind::Flat;
    textures[slot] = readable ? Surface::Texture{link.targets->id(target), slots[slot].sampler.value_or(kAsASprite)}
                              : part.surface->textures[slot];
  }
  quad_.draw(pass, part, std::span(textures).first(slots.size()), step.halfTexel ? -0.5f * texel : Vec2(0), stats);
}

bool ScreenEffects::worksInLight(const Link& link) const {
  return gamma_ && !link.source->passes[0].shader->gammaSpace;
}

}  // namespace tercet::detail
