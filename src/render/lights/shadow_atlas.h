#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/lights/placed_light.h"
#include "render/view.h"

namespace tercet::detail {

struct ShadowView {
  View view{};
  View casters{};  // the same, but with the frustum of what can shade anything that the camera sees
  gpu::PassDesc pass{};
};

// One depth texture for all of a camera's shadows: the sun's cascades, two by two, and below them the spot lights'
// tiles, which are half as wide. It plans the views that fill it, and tells the shaders how to read it.
class ShadowAtlas {
 public:
  static constexpr std::size_t kCascades = 4, kSpotTiles = 8;

  // The last part of TercetLighting in light_data.hlsli.
  struct Constants {
    Vec4 atlas{0}, sunRight{0}, sunUp{0}, sunBack{0};
    std::array<Vec4, kCascades> cascadeScales{}, cascadeOffsets{};
    Vec4 cascadeFades{0}, cascadeEnds{0};
    std::array<Vec4, kSpotTiles> spotTiles{};
    std::array<Mat4, kSpotTiles> spotMatrices{};
  };

  explicit ShadowAtlas(gpu::Device& device) : device_(device) {}
  ShadowAtlas(const ShadowAtlas&) = delete;
  ShadowAtlas& operator=(const ShadowAtlas&) = delete;
  ~ShadowAtlas() { release(); }

  // Makes room for the shadows among `features`. `size` is GraphicsSettings::shadowSize.
  void fit(std::uint32_t features, int size);

  // Gives tiles to those of `lights` that matter most.
  void plan(const View& camera, const Sun& sun, std::span<PlacedLight> lights);

  std::span<const ShadowView> views() const { return views_; }
  const Constants& constants() const { return constants_; }
  gpu::TextureId texture() const { return texture_; }

 private:
  struct Candidate {
    float importance;
    PlacedLight* light;
  };

  void release();
  void addCascades(const View& camera, const Sun& sun);
  void addCascade(const View& camera, Quat rotation, std::size_t index, float from, float to);
  void addSpots(const View& camera, std::span<PlacedLight> lights);
  void addSpot(const View& camera, const PlacedLight& light);
  ShadowView& addView(const View& camera, Vec3 position, Quat rotation, const Lens& lens, const gpu::Area& area);

  gpu::Device& device_;
  gpu::TextureId texture_{};
  int cascadeSize_ = 0, firstSpotRow_ = 0;
  glm::ivec2 size_{0};

  Constants constants_;
  std::vector<ShadowView> views_;
  std::vector<Candidate> candidates_;
};

}  // namespace tercet::detail
