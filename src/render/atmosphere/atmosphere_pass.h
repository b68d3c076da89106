#pragma once

#include <tercet/frame/stats.h>

#include "render/atmosphere/panorama.h"
#include "render/gpu_looks.h"
#include "render/view.h"

namespace tercet::detail {

// The sky, its light and the fog, on the device.
class AtmospherePass {
 public:
  AtmospherePass(gpu::Device& device, GpuLooks& looks);
  AtmospherePass(const AtmospherePass&) = delete;
  AtmospherePass& operator=(const AtmospherePass&) = delete;
  ~AtmospherePass();

  void apply(const Packet& packet);

  // The procedural sky follows the stage's sun, unless it is given another after apply().
  void followSun(Vec3 toSun) { toSun_ = toSun; }

  // Once for each camera, before its shadows and its own draws.
  void bind(const View& view, FrameStats& stats);

  // Null if there is none. It is drawn after what writes depth.
  const GpuPart* sky() const { return skyPart_.pipeline.program != gpu::ProgramId{} ? &skyPart_ : nullptr; }

 private:
  struct Environment {
    gpu::TextureId texture{};
    int levels = 0;
    std::array<Vec4, 3> matteShares{};  // of use for the procedural sky alone
  };

  // TercetAtmosphere in atmosphere.hlsli.
  struct Constants {
    Vec4 cameraPlace{0}, skyRight{0}, skyUp{0}, skyForward{0}, skyMap{0};
    Vec4 zenith{0}, horizon{0}, ground{0}, sunGlow{0};
    std::array<Vec4, 3> matteSky{};
    Vec4 replacedAmbient{0}, fogShape{0}, fogColor{0};

    bool operator==(const Constants&) const = default;
  };

  Environment environmentOf(const Sky& settings);
  Environment upload(Panorama sharp);
  void setSkyShader(const std::shared_ptr<const Shader>& shader);
  void addView(const View& view, Constants& constants) const;

  gpu::Device& device_;
  GpuLooks& looks_;
  Atmosphere settings_;
  Vec3 toSun_ = kUp;
  AssetCache<Image, Environment> pictures_;
  Environment procedural_, environment_;
  Constants ofWorld_;
  std::optional<Constants> sent_;
  GpuBuffer constants_;
  GeometryPool::Arena triangle_;
  Look::Part skySource_;
  GpuPart skyPart_;
  std::size_t bytesSent_ = 0;
};

}  // namespace tercet::detail
