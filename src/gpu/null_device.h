#pragma once

#include "gpu/state_table.h"

namespace tercet::detail::gpu {

// Accepts everything and draws nothing, so its picture is the background alone. It needs no driver.
class NullDevice : public Device {
 public:
  std::string name() const override { return "null"; }
  bool isSoftware() const override { return true; }
  bool lost() const override { return false; }

  BufferId createBuffer(BufferUse, std::size_t) override { return BufferId{++lastId_}; }
  void write(BufferId, std::size_t, std::span<const std::byte>) override {}
  void copy(BufferId, BufferId, std::size_t) override {}
  void destroy(BufferId) override {}
  using Device::createTexture;
  TextureId createTexture(const TextureDesc&) override { return TextureId{++lastId_}; }
  void write(TextureId, int, std::span<const Vec4>) override {}
  void write(TextureId, int, std::span<const Pixel>) override {}
  void makeMipmaps(TextureId) override {}
  void destroy(TextureId) override {}
  Result<ProgramId> createProgram(const ShaderCode&) override { return ProgramId{++lastId_}; }
  void destroy(ProgramId) override {}
  StateId createState(const PipelineState& state) override { return states_.add(state); }

  void beginFrame(const FrameDesc& frame) override { frame_ = frame; }
  void beginPass(const PassDesc&, std::span<const DrawCommand>) override {}
  void endPass() override {}
  void copy(TextureId, const Area&, TextureId) override {}
  void bindInstances(BufferId) override {}
  void bindBuffer(std::uint32_t, BufferId) override {}
  void bindPipeline(const Pipeline&) override {}
  void bindGeometry(BufferId, BufferId) override {}
  void bindConstants(std::uint32_t, BufferId) override {}
  void bindTexture(std::uint32_t, TextureId, const SamplerState&) override {}
  void setScissor(const Area&) override {}
  void draw(std::uint32_t, std::uint32_t) override {}
  void endFrame() override {}
  Image readFrame() override;

 private:
  std::uint32_t lastId_ = 0;
  FrameDesc frame_;
  StateTable states_;
};

}  // namespace tercet::detail::gpu
