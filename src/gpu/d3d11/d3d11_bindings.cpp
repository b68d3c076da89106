#include "gpu/d3d11/d3d11_bindings.h"

#include <algorithm>

namespace tercet::detail::gpu {
namespace {

// Calls the one of three functions that is the stage's.
#define TERCET_SET_FOR_STAGE(context, stage, function, ...)                  \
  ((stage) == ShaderStage::Vertex     ? (context)->VS##function(__VA_ARGS__) \
   : (stage) == ShaderStage::Geometry ? (context)->GS##function(__VA_ARGS__) \
                                      : (context)->PS##function(__VA_ARGS__))

constexpr ShaderStage kEveryStage[] = {ShaderStage::Vertex, ShaderStage::Geometry, ShaderStage::Pixel};

template <class T>
void assign(T& slot, const T& value, bool& changed) {
  changed = changed || slot != value;
  slot = value;
}

}  // namespace

void D3d11Bindings::bindConstants(std::uint32_t slot, BufferId buffer) {
  assign(constants_.at(slot), buffer, buffersChanged_);
}

void D3d11Bindings::bindBuffer(std::uint32_t slot, BufferId buffer) {
  assign(buffers_.at(slot), buffer, buffersChanged_);
}

void D3d11Bindings::bindTexture(std::uint32_t slot, TextureId texture, const SamplerState& sampler) {
  assign(textures_.at(slot), {texture, sampler}, texturesChanged_);
}

void D3d11Bindings::unbind(BufferId buffer) {
  std::ranges::replace(constants_, buffer, BufferId{});
  std::ranges::replace(buffers_, buffer, BufferId{});
  buffersChanged_ = true;
}

void D3d11Bindings::unbind(TextureId texture) {
  for (TextureSlot& slot : textures_) {
    if (slot.texture == texture) assign(slot.texture, {}, texturesChanged_);
  }
}

void D3d11Bindings::withdraw() {
  const std::array<ID3D11ShaderResourceView*, kTextureRegisters> none{};
  for (const ShaderStage stage : kEveryStage)
    TERCET_SET_FOR_STAGE(driver_.context, stage, SetShaderResources, 0, kTextureRegisters, none.data());
  programChanged();
}

void D3d11Bindings::send(const D3d11Program& program, int anisotropy) {
  for (const ShaderStage stage : kEveryStage) {
    const auto index = static_cast<std::size_t>(stage);
    if (program.bytecode[index].empty()) continue;
    if (buffersChanged_) sendBuffers(stage);
    if (texturesChanged_) sendTextures(stage, program.slots[index], anisotropy);
  }
  buffersChanged_ = texturesChanged_ = false;
}

void D3d11Bindings::sendBuffers(ShaderStage stage) {
  std::array<ID3D11Buffer*, kConstantSlots> constants{};
  std::array<ID3D11ShaderResourceView*, kBufferSlots> views{};
  for (std::size_t i = 0; i < constants.size(); ++i) constants[i] = allBuffers_.native(constants_[i]);
  for (std::size_t i = 0; i < views.size(); ++i) views[i] = allBuffers_.view(buffers_[i]);
  TERCET_SET_FOR_STAGE(driver_.context, stage, SetConstantBuffers, 0, kConstantSlots, constants.data());
  TERCET_SET_FOR_STAGE(driver_.context, stage, SetShaderResources, kTextureRegisters, kBufferSlots, views.data());
}

void D3d11Bindings::sendTextures(ShaderStage stage, const RegisterSlots& slots, int anisotropy) {
  std::array<ID3D11ShaderResourceView*, kTextureRegisters> views{};
  std::array<ID3D11SamplerState*, kSamplerRegisters> samplers{};
  const auto held = [this](std::uint32_t slot) { return slot < textures_.size() ? textures_[slot] : TextureSlot{}; };
  const auto viewCount = static_cast<UINT>(slots.textures.size());
  const auto samplerCount = static_cast<UINT>(slots.samplers.size());
  for (UINT i = 0; i < viewCount; ++i) views[i] = allTextures_.view(held(slots.textures[i]).texture);
  for (UINT i = 0; i < samplerCount; ++i) samplers[i] = states_.sampler(held(slots.samplers[i]).sampler, anisotropy);
  if (viewCount > 0) TERCET_SET_FOR_STAGE(driver_.context, stage, SetShaderResources, 0, viewCount, views.data());
  if (samplerCount > 0) TERCET_SET_FOR_STAGE(driver_.context, stage, SetSamplers, 0, samplerCount, samplers.data());
}

#undef TERCET_SET_FOR_STAGE

}  // namespace tercet::detail::gpu
