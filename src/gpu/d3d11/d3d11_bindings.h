#pragma once

#include "gpu/d3d11/d3d11_buffers.h"
#include "gpu/d3d11/d3d11_programs.h"
#include "gpu/d3d11/d3d11_states.h"
#include "gpu/d3d11/d3d11_textures.h"

namespace tercet::detail::gpu {

// What is in each of the device's slots. It is held by id, so it outlives a driver, and reaches a program's registers
// just before a draw.
class D3d11Bindings {
 public:
  D3d11Bindings(const D3d11Driver& driver, D3d11Buffers& buffers, D3d11Textures& textures, D3d11States& states)
      : driver_(driver), allBuffers_(buffers), allTextures_(textures), states_(states) {}

  void bindConstants(std::uint32_t slot, BufferId buffer);
  void bindBuffer(std::uint32_t slot, BufferId buffer);
  void bindTexture(std::uint32_t slot, TextureId texture, const SamplerState& sampler);
  void unbind(BufferId buffer);
  void unbind(TextureId texture);

  // Empties the texture registers, so that any texture may be drawn into, and has the next send() send everything.
  void withdraw();

  void programChanged() { buffersChanged_ = texturesChanged_ = true; }

  // Does nothing unless the program or a slot has changed.
  void send(const D3d11Program& program, int anisotropy);

 private:
  struct TextureSlot {
    TextureId texture{};
    SamplerState sampler{};

    bool operator==(const TextureSlot&) const = default;
  };

  void sendBuffers(ShaderStage stage);
  void sendTextures(ShaderStage stage, const RegisterSlots& slots, int anisotropy);

  const D3d11Driver& driver_;
  D3d11Buffers& allBuffers_;
  D3d11Textures& allTextures_;
  D3d11States& states_;
  std::array<BufferId, kConstantSlots> constants_{};
  std::array<BufferId, kBufferSlots> buffers_{};
  std::array<TextureSlot, kAllTextureSlots> textures_{};
  bool buffersChanged_ = true, texturesChanged_ = true;
};

}  // namespace tercet::detail::gpu
