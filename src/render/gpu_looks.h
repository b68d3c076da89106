#pragma once

#include <map>
#include <tuple>

#include "frame/packet.h"
#include "render/asset_cache.h"
#include "render/effects/surfaces.h"
#include "render/geometry_pool.h"

namespace tercet::detail {

// All that is bound to draw one pass over one part of a mesh, but for the mesh itself.
struct GpuBindings {
  gpu::Pipeline pipeline{};
  std::shared_ptr<const Surface> surface{};
  std::uint32_t materialNumber = 0;        // for sorting
  mutable gpu::ProgramId shadowProgram{};  // 0 if it casts no shadow, or the world has had none
  std::uint32_t meshPart = 0, pass = 0;

  bool blended() const { return has(pipeline.states, RenderState::AlphaBlend | RenderState::AdditiveBlend); }
};

// One that is not of a look.
struct GpuPart : GpuBindings {
  GeometryPool::Range geometry{};
};

// Looks share both halves. So however many are in view, the halves stay in the cache.
struct LookPart {
  const GpuBindings* bindings = nullptr;
  const GeometryPool::Range* geometry = nullptr;

  static LookPart of(const GpuPart& part) { return {&part, &part.geometry}; }
};

// Puts each look's meshes, textures, shaders and constants on the device as the look arrives, so that drawing makes
// nothing.
class GpuLooks {
 public:
  explicit GpuLooks(gpu::Device& device);

  void apply(const Packet& packet);
  std::span<const LookPart> parts(std::uint32_t look) const {
    return onlyParts_[look].bindings ? std::span(&onlyParts_[look], 1) : std::span(looks_[look].parts);
  }
  void prefetchParts(std::uint32_t look) const { prefetch(&onlyParts_[look]); }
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
    std::vector<LookPart> parts;
    std::vector<std::shared_ptr<const GpuBindings>> bindings;  // of each of the look's own parts, or null
  };
  using BindingsKey = std::tuple<const Surface*, gpu::ProgramId, std::uint32_t, RenderState, Topology, gpu::StateId,
                                 std::uint32_t, std::uint32_t, bool>;
  using Ranges = std::vector<GeometryPool::Range>;  // one for each part of a mesh

  void apply(const LookRecord& record);
  const Ranges& rangesFor(const Look& look);
  Ranges addGeometry(const BaseMesh& mesh, bool withTangents);
  gpu::ProgramId program(const std::shared_ptr<const Shader>& shader);
  std::shared_ptr<const GpuBindings> share(const GpuBindings& bindings, bool castsShadow);
  void addShadowPrograms(const Entry& entry);

  gpu::Device& device_;
  GeometryPool geometry_;
  Surfaces surfaces_;
  AssetCache<BaseMesh, Ranges> meshes_, meshesGivenTangents_;
  AssetCache<Shader, gpu::ProgramId> programs_, shadowPrograms_;
  AssetCache<Material, std::uint32_t> materialNumbers_;
  std::map<BindingsKey, std::weak_ptr<const GpuBindings>> shared_;
  LargeVector<Entry> looks_;
  LargeVector<LookPart> onlyParts_;  // by look: a copy of its part, if it has exactly one
  std::uint32_t materialCount_ = 0;
  std::size_t bytesSent_ = 0;
  bool shadows_ = false;  // the world has had some
  bool readSemantics_ = false;
};

}  // namespace tercet::detail
