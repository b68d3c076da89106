#pragma once

#include <tuple>

#include "frame/packet.h"
#include "render/asset_cache.h"
#include "render/geometry_pool.h"

namespace tercet::detail {

// A material as one shader takes it.
struct Surface {
  struct Texture {
    gpu::TextureId id{};
    Sampling sampling{};

    bool operator==(const Texture&) const = default;
  };

  explicit Surface(gpu::Device& device) : constants(device, gpu::BufferUse::Constants) {}

  GpuBuffer constants;
  std::vector<Texture> textures;  // by slot
};

// All that is bound to draw one part of one look.
struct GpuPart {
  gpu::Pipeline pipeline{};
  GeometryPool::Range geometry{};
  std::shared_ptr<const Surface> surface{};
  std::uint32_t materialNumber = 0;              // for sorting
  std::shared_ptr<const Shader> shadowShader{};  // null if it casts no shadow

  bool blended() const { return has(pipeline.states, RenderState::AlphaBlend | RenderState::AdditiveBlend); }
};

// Puts each look's meshes, textures, shaders and constants on the device as the look arrives.
class GpuLooks {
 public:
  explicit GpuLooks(gpu::Device& device);

  void apply(const LookRecord& record);
  std::span<const GpuPart> parts(std::uint32_t look) const { return looks_[look].parts; }
  std::size_t count() const { return looks_.size(); }

  // A part with no geometry. Its program is 0 if the device has refused the shader.
  GpuPart makePart(const Look::Part& part, const MeshPtr& mesh);

  // What draws the part's depth alone, made when it is first needed.
  gpu::ProgramId shadowProgram(const GpuPart& part);

  gpu::TextureId texture(const ImagePtr& image, bool srgb);
  gpu::BufferId deformBuffer() const { return geometry_.deformBuffer(); }

  // Once a frame: frees some of what no one needs, and returns the bytes sent since the last call.
  std::size_t collect();

 private:
  struct Entry {
    std::shared_ptr<const Look> look;  // keeps its assets, and so their resources, until its last frame is drawn
    std::vector<GpuPart> parts;
  };

  std::vector<GeometryPool::Range> addGeometry(const BaseMesh& mesh);
  gpu::ProgramId program(const std::shared_ptr<const Shader>& shader);
  std::shared_ptr<const Surface> makeSurface(const Shader& shader, const Material& material,
                                             const ShaderVariables& meshVariables);

  gpu::Device& device_;
  GeometryPool geometry_;
  AssetCache<BaseMesh, std::vector<GeometryPool::Range>> meshes_;
  AssetCache<Image, gpu::TextureId> colorTextures_, dataTextures_;
  AssetCache<Shader, gpu::ProgramId> programs_, shadowPrograms_;
  AssetCache<Material, std::uint32_t> materialNumbers_;
  std::map<std::tuple<const Shader*, const Material*, const BaseMesh*, bool>, std::weak_ptr<const Surface>> surfaces_;
  std::vector<Entry> looks_;
  ImagePtr white_;
  std::uint32_t materialCount_ = 0;
  std::size_t bytesSent_ = 0;
};

}  // namespace tercet::detail
