#pragma once

#include "core/page_pool.h"
#include "frame/packet.h"
#include "render/asset_cache.h"
#include "render/effects/surfaces.h"
#include "render/geometry_pool.h"

namespace tercet::detail {

// All that is bound to draw one pass over one part of one look. A draw reads the first two cache lines.
struct GpuPart {
  gpu::Pipeline pipeline{};
  std::shared_ptr<const Surface> surface{};
  std::uint32_t materialNumber = 0;  // for sorting
  gpu::ProgramId shadowProgram{};    // 0 if it casts no shadow, or the world has had none
  std::uint32_t meshPart = 0, pass = 0;
  GeometryPool::Range geometry{};
  const Look::Part* source = nullptr;  // null unless it is of a look

  void prefetch() const {
    detail::prefetch(&pipeline);
    detail::prefetch(&geometry.indexCount);
  }

  bool blended() const { return has(pipeline.states, RenderState::AlphaBlend | RenderState::AdditiveBlend); }
};

// Puts each look's meshes, textures, shaders and constants on the device as the look arrives, so that drawing makes
// nothing.
class GpuLooks {
 public:
  explicit GpuLooks(gpu::Device& device);

  void apply(const Packet& packet);
  std::span<const GpuPart> parts(std::uint32_t look) const { return looks_[look].parts; }
  void prefetchEntry(std::uint32_t look) const { prefetch(&looks_[look].parts); }
  void prefetchParts(std::uint32_t look) const {  // reads the entry
    if (!parts(look).empty()) parts(look)[0].prefetch();
  }
  const Look* look(std::uint32_t id) const { return looks_[id].look.get(); }
  std::size_t count() const { return looks_.size(); }

  // A part with no geometry. Its program is 0 if the device has refused the shader.
  GpuPart makePart(const Look::Part& part, const MeshPtr& mesh);

  // Whether any shader so far has needed the SemanticConstants.
  bool readSemantics() const { return readSemantics_; }

  gpu::TextureId texture(const ImagePtr& image, bool srgb) { return surfaces_.texture(image, srgb, TextureKind::Flat); }
  const GeometryPool& geometry() const { return geometry_; }
  gpu::BufferId deformBuffer() const { return geometry_.deformBuffer(); }

  // Once a frame: frees some of what no one needs, and returns the bytes sent since the last call.
  std::size_t collect();

 private:
  struct Entry {
    std::shared_ptr<const Look> look;  // keeps its assets, and so their resources, until its last frame is drawn
    std::vector<GpuPart, PageAllocator<GpuPart>> parts;
  };
  using Ranges = std::vector<GeometryPool::Range>;  // one for each part of a mesh

  void apply(const LookRecord& record);
  const Ranges& rangesFor(const Look& look);
  Ranges addGeometry(const BaseMesh& mesh, bool withTangents);
  gpu::ProgramId program(const std::shared_ptr<const Shader>& shader);
  void addShadowProgram(GpuPart& part);

  gpu::Device& device_;
  GeometryPool geometry_;
  Surfaces surfaces_;
  AssetCache<BaseMesh, Ranges> meshes_, meshesGivenTangents_;
  AssetCache<Shader, gpu::ProgramId> programs_, shadowPrograms_;
  AssetCache<Material, std::uint32_t> materialNumbers_;
  LargeVector<Entry> looks_;
  std::uint32_t materialCount_ = 0;
  std::size_t bytesSent_ = 0;
  bool shadows_ = false;  // the world has had some
  bool readSemantics_ = false;
};

}  // namespace tercet::detail
