#pragma once

#include <vector>

#include "frame/packet.h"
#include "render/gpu_buffer.h"
#include "render/view.h"

namespace tercet::detail {

struct OverlayVertex {
  Vec3 position;
  Vec2 uv;
  Vec4 color;
};

// Flat triangles, blended in order.
struct OverlayMesh {
  struct Run {
    std::uint32_t firstIndex, indexCount;
    gpu::Area scissor;  // of the picture
  };

  Vec2 size{1};  // the position that stands for the far corner of the area
  std::span<const OverlayVertex> vertices{};
  std::span<const std::uint32_t> indices{};
  std::span<const Run> runs{};
  gpu::TextureId texture{};  // 0 for white
  bool linear = true;        // false if the colours are the picture's own bytes, and are to be blended as such
};

// Draws over the picture, in passes of its own. Until prepare(), it holds nothing on the device.
class OverlayPainter {
 public:
  explicit OverlayPainter(gpu::Device& device);
  OverlayPainter(const OverlayPainter&) = delete;
  OverlayPainter& operator=(const OverlayPainter&) = delete;
  ~OverlayPainter();

  // Before the start of a frame that will paint. The first call compiles the shader.
  void prepare();

  void paint(const OverlayMesh& mesh, const gpu::Area& area);

  // After the view's own pass. Where something hides a line, it is faint.
  void paint(std::span<const LineVertex> lines, const View& view);

 private:
  void beginPass(const gpu::Area& area, const gpu::Pipeline& pipeline, const Mat4& toClip, float opacity,
                 gpu::TextureId texture);

  gpu::Device& device_;
  bool prepared_ = false;
  gpu::ProgramId program_{};  // 0 if the device has refused it
  gpu::TextureId white_{};
  gpu::StateId linear_{}, raw_{}, inFront_{}, behind_{};
  GpuBuffer vertices_, indices_, instance_, constants_;
  std::vector<gpu::DrawCommand> commands_;
  std::vector<std::uint32_t> counting_;  // 0, 1, 2 and so on
};

}  // namespace tercet::detail
