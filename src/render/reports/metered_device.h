#pragma once

#include <unordered_map>

#include "frame/reports/reports.h"
#include "gpu/device.h"

namespace tercet::detail {

// Passes every call on to a device, and keeps count of the memory asked of it. A driver may use more.
class MeteredDevice final : public gpu::Device {
 public:
  explicit MeteredDevice(gpu::Device& device) : to_(device) {}

  void measure(MemoryReport& report) const;

  gpu::BufferId createBuffer(gpu::BufferUse use, std::size_t bytes) override;
  void destroy(gpu::BufferId buffer) override;
  using Device::createTexture;
  gpu::TextureId createTexture(const gpu::TextureDesc& desc) override;
  void destroy(gpu::TextureId texture) override;
  void beginFrame(const gpu::FrameDesc& frame) override;

  std::string name() const override { return to_.name(); }
  bool isSoftware() const override { return to_.isSoftware(); }
  bool lost() const override { return to_.lost(); }
  void write(gpu::BufferId buffer, std::size_t offset, std::span<const std::byte> bytes) override {
    to_.write(buffer, offset, bytes);
  }
  void copy(gpu::BufferId from, gpu::BufferId to, std::size_t bytes) override { to_.copy(from, to, bytes); }
  void write(gpu::TextureId texture, int level, std::span<const Vec4> texels) override {
    to_.write(texture, level, texels);
  }
  void write(gpu::TextureId texture, int level, std::span<const Pixel> texels) override {
    to_.write(texture, level, texels);
  }
  void makeMipmaps(gpu::TextureId texture) override { to_.makeMipmaps(texture); }
  Result<gpu::ProgramId> createProgram(const ShaderCode& code) override { return to_.createProgram(code); }
  void destroy(gpu::ProgramId program) override { to_.destroy(program); }
  gpu::StateId createState(const PipelineState& state) override { return to_.createState(state); }
  void beginPass(const gpu::PassDesc& pass, std::span<const gpu::DrawCommand> commands) override {
    to_.beginPass(pass, commands);
  }
  void endPass() override { to_.endPass(); }
  void copy(gpu::TextureId from, const gpu::Area& area, gpu::TextureId to) override { to_.copy(from, area, to); }
  void bindInstances(gpu::BufferId numbers) override { to_.bindInstances(numbers); }
  void bindBuffer(std::uint32_t slot, gpu::BufferId structured) override { to_.bindBuffer(slot, structured); }
  void bindPipeline(const gpu::Pipeline& pipeline) override { to_.bindPipeline(pipeline); }
  void bindGeometry(gpu::BufferId vertices, gpu::BufferId indices) override { to_.bindGeometry(vertices, indices); }
  void bindConstants(std::uint32_t slot, gpu::BufferId buffer) override { to_.bindConstants(slot, buffer); }
  void bindTexture(std::uint32_t slot, gpu::TextureId texture, const SamplerState& sampler) override {
    to_.bindTexture(slot, texture, sampler);
  }
  void setScissor(const gpu::Area& area) override { to_.setScissor(area); }
  void draw(std::uint32_t firstCommand, std::uint32_t count) override { to_.draw(firstCommand, count); }
  void endFrame() override { to_.endFrame(); }
  Image readFrame() override { return to_.readFrame(); }

 private:
  enum Part : std::uint8_t { kGeometry, kTables, kConstants, kTextures, kTargets, kPicture, kParts };
  struct Charge {
    Part part = kGeometry;
    std::size_t bytes = 0;
  };

  template <class Id>
  Id charge(std::unordered_map<Id, Charge>& charges, Id id, Part part, std::size_t bytes);
  template <class Id>
  void refund(std::unordered_map<Id, Charge>& charges, Id id);

  gpu::Device& to_;
  std::unordered_map<gpu::BufferId, Charge> buffers_;
  std::unordered_map<gpu::TextureId, Charge> textures_;
  std::array<std::size_t, kParts> totals_{};
};

}  // namespace tercet::detail
