#include "render/particles/particle_looks.h"

namespace tercet::detail {
namespace {

constexpr double kSecondsALookIsKept = 60;

PipelineState particleState() {
  PipelineState state = pipelineStateOf(RenderState::Transparent | RenderState::TwoSided);
  state.blend.color = state.blend.alpha = {BlendFactor::One, BlendFactor::InverseSourceAlpha};
  return state;
}

}  // namespace

void ParticleLooks::apply(const Packet& packet) {
  seconds_ = packet.seconds();
  const ParticleChanges& changes = packet.particles;
  if (plainShader_ != changes.plainShader || mappedShader_ != changes.mappedShader) {
    plainShader_ = changes.plainShader;
    mappedShader_ = changes.mappedShader;
    for (auto& [material, look] : byMaterial_) look->part = partFor(look->material);
  }
  std::erase_if(byMaterial_, [&](const auto& entry) {
    if (!entry.first || entry.second.use_count() > 1) entry.second->usedAt = seconds_;
    return entry.second->usedAt < seconds_ - kSecondsALookIsKept;
  });
}

std::shared_ptr<const ParticleLook> ParticleLooks::of(const MaterialPtr& material) {
  std::shared_ptr<ParticleLook>& look = byMaterial_[material.get()];
  if (!look) look = std::make_shared<ParticleLook>(ParticleLook{material, partFor(material), made_++});
  look->usedAt = seconds_;
  return look;
}

GpuPart ParticleLooks::partFor(const MaterialPtr& material) {
  GpuPart part = looks_.makePart({.shader = material ? mappedShader_ : plainShader_,
                                  .material = material ? material : std::make_shared<const Material>(),
                                  .states = RenderState::Transparent | RenderState::TwoSided,
                                  .exactStates = particleState()},
                                 nullptr);
  part.pipeline.layout.add(VertexAttribute::Position);
  return part;
}

}  // namespace tercet::detail
