#include "render/screen/screen_quad.h"

namespace tercet::detail {

ScreenQuad::ScreenQuad(gpu::Device& device)
    : device_(device),
      vertices_(device, gpu::BufferUse::Vertices),
      indices_(device, gpu::BufferUse::Indices),
      numbers_(device, gpu::BufferUse::Vertices) {}

void ScreenQuad::draw(const gpu::PassDesc& pass, const GpuPart& part, std::span<const Surface::Texture> textures,
                      Vec2 shift, FrameStats& stats) {
  if (part.pipeline.program == gpu::ProgramId{}) return;
  if (shift_ != shift) stats.bytesSent += upload(shift);
  gpu::Pipeline pipeline = part.pipeline;
  pipeline.layout.add(VertexAttribute::Position);
  pipeline.layout.add(VertexAttribute::Uv0);

  constexpr gpu::DrawCommand kBothTriangles[] = {{6, 1, 0, 0, 0}};
  device_.beginPass(pass, kBothTriangles);
  device_.bindInstances(numbers_.id());
  device_.bindPipeline(pipeline);
  device_.bindGeometry(vertices_.id(), indices_.id());
  device_.bindConstants(kMaterialConstantsSlot, part.surface->constants.id());
  for (std::uint32_t slot = 0; slot < textures.size(); ++slot)
    device_.bindTexture(slot, textures[slot].id, textures[slot].sampler);
  device_.draw(0, 1);
  device_.endPass();
  stats.draws += 1;
  stats.triangles += 2;
  stats.bytesSent += sizeof kBothTriangles;
}

std::size_t ScreenQuad::upload(Vec2 shift) {
  struct Corner {
    Vec3 position;
    Vec2 uv;
  };
  constexpr std::uint32_t kIndices[] = {0, 1, 2, 0, 2, 3}, kNumbers[] = {0};
  const Corner corners[] = {{{-1, 1, 0}, shift},
                            {{-1, -1, 0}, shift + Vec2(0, 1)},
                            {{1, -1, 0}, shift + Vec2(1, 1)},
                            {{1, 1, 0}, shift + Vec2(1, 0)}};
  shift_ = shift;
  return vertices_.write(0, std::as_bytes(std::span(corners))) + indices_.write(0, std::as_bytes(std::span(kIndices))) +
         numbers_.write(0, std::as_bytes(std::span(kNumbers)));
}

}  // namespace tercet::detail
