#pragma once

#include <tercet/frame/stats.h>

#include "render/gpu_looks.h"

namespace tercet::detail {

// Two triangles that cover a pass's area. Positions are in clip space, and coordinates run from 0 at the top left.
class ScreenQuad {
 public:
  explicit ScreenQuad(gpu::Device& device);

  // One whole pass, with `textures` in place of the part's own. `shift` is added to the coordinates.
  void draw(const gpu::PassDesc& pass, const GpuPart& part, std::span<const Surface::Texture> textures, Vec2 shift,
            FrameStats& stats);

 private:
  std::size_t upload(Vec2 shift);

  gpu::Device& device_;
  GpuBuffer vertices_, indices_, numbers_;
  std::optional<Vec2> shift_;
};

}  // namespace tercet::detail
