#pragma once

#include <tercet/frame/stats.h>

#include <optional>
#include <vector>

#include "render/gpu_buffer.h"
#include "render/hud/hud_quad.h"

namespace tercet::detail {

// Quads in the order of drawing. They stay on the device until the batch is cleared.
class HudBatch {
 public:
  explicit HudBatch(gpu::Device& device)
      : vertices_(device, gpu::BufferUse::Vertices), constants_(device, gpu::BufferUse::Constants) {}

  void clear();

  // `image` is 0 for quads that need none. Only a change from one image to another costs a draw.
  void add(std::span<const HudQuad> quads, Vec2 offset, float opacity, gpu::TextureId image);

 private:
  friend class HudPainter;

  std::vector<HudQuad> quads_;
  std::vector<gpu::DrawCommand> commands_;
  std::vector<gpu::TextureId> images_;  // of each command
  GpuBuffer vertices_, constants_;
  bool sent_ = false;
  Vec4 toClip_{0};
};

// Draws batches over the picture, blending the colours that it stores, as a paint program does.
class HudPainter {
 public:
  explicit HudPainter(gpu::Device& device);
  HudPainter(const HudPainter&) = delete;
  HudPainter& operator=(const HudPainter&) = delete;
  ~HudPainter();

  // Before the start of a frame that will paint. The first call for each kind compiles its shader.
  void prepare(bool images);

  void paint(HudBatch& batch, const gpu::Area& area, gpu::TextureId glyphs, FrameStats& stats);

 private:
  struct Program {
    gpu::ProgramId id{};  // 0 if the device has refused it
    std::uint32_t glyphSlot = 0, imageSlot = 0;
  };

  Program compile(bool images);
  std::size_t send(HudBatch& batch, const gpu::Area& area);

  gpu::Device& device_;
  std::optional<Program> plain_, withImages_;
  gpu::StateId state_{};
  GpuBuffer indices_, instance_;
  std::size_t indexedQuads_ = 0;
};

}  // namespace tercet::detail
