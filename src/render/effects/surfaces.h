#pragma once

#include <tuple>

#include "frame/packet.h"
#include "render/asset_cache.h"
#include "render/gpu_buffer.h"
#include "render/material_constants.h"

namespace tercet::detail {

// A material as one shader takes it.
struct Surface {
  struct Texture {
    gpu::TextureId id{};
    SamplerState sampler{};

    bool operator==(const Texture&) const = default;
  };

  explicit Surface(gpu::Device& device) : constants(device, gpu::BufferUse::Constants) {}

  GpuBuffer constants;
  std::vector<Texture> textures;  // by slot
};

// Puts materials' constants and textures on the device, and keeps up those that depend on more than the material.
class Surfaces {
 public:
  explicit Surfaces(gpu::Device& device) : device_(device) {}

  // Before the packet's looks.
  void apply(const Packet& packet);

  // The same one for the same shader and material, for as long as it is held.
  std::shared_ptr<const Surface> surfaceFor(const Look::Part& part, const MeshPtr& mesh);

  gpu::TextureId texture(const ImagePtr& image, bool srgb, TextureKind kind);

  // Once a frame: frees some of what no one needs, and returns the bytes sent since the last call.
  std::size_t collect();

 private:
  struct Filled : Surface {
    using Surface::Surface;

    Look::Part part;
    ShaderVariables meshVariables;
    std::vector<std::byte> bytes;  // of the constants, kept if the game's semantics change them
  };
  using Key = std::tuple<const Shader*, const Material*, const BaseMesh*, bool>;

  MaterialInputs inputsOf(const Filled& surface) const;
  void fill(Filled& surface);
  void fillTextures(Filled& surface);
  Surface::Texture textureFor(const Shader::Texture& slot, const MaterialInputs& inputs);
  const ImagePtr& standIn(StandIn which, TextureKind kind);
  bool noteTargets(const Stage& stage);
  bool isTarget(const ImagePtr& image) const;

  gpu::Device& device_;
  std::map<std::pair<bool, TextureKind>, AssetCache<Image, gpu::TextureId>> textures_;
  std::map<std::pair<StandIn, TextureKind>, ImagePtr> standIns_;
  std::map<Key, std::weak_ptr<const Surface>> surfaces_;
  std::vector<std::weak_ptr<Filled>> inGammaSpace_, withUserSemantics_;
  std::vector<std::optional<ParameterValue>> userSemantics_;
  std::vector<std::weak_ptr<const Image>> targets_;  // of cameras
  bool gamma_ = true;
  std::size_t bytesSent_ = 0;
};

}  // namespace tercet::detail
