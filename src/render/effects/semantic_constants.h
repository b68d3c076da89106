#pragma once

#include <array>
#include <optional>
#include <span>

#include "render/gpu_buffer.h"
#include "render/lights/placed_light.h"
#include "render/view.h"

namespace tercet::detail {

// What effects' semantics are worked out from, besides each instance's matrix.
class SemanticConstants {
 public:
  static constexpr std::size_t kLights = 4;

  explicit SemanticConstants(gpu::Device& device) : device_(device), buffer_(device, gpu::BufferUse::Constants) {}

  // `seconds` is the time being drawn, and `gamma` says that the picture is stored in sRGB.
  void beginFrame(double seconds, bool gamma);

  // For a camera and its shadows. Of `locals`, the brightest from where it stands are kept.
  void setLights(const View& camera, const Sun& sun, Vec3 ambient, std::span<const PlacedLight> locals);

  // Returns the bytes sent.
  std::size_t bind(const View& view);

 private:
  // TercetSemantics in semantics.hlsli.
  struct Block {
    struct Light {
      Vec4 position, direction, color, shownColor;
    };

    Mat4 view, viewInverse, projection, projectionInverse, viewProjection, viewProjectionInverse;
    Vec4 camera, cameraForward, viewport, times, ambient, shownAmbient;
    Light sun;
    std::array<Light, kLights> lights;
  };

  Vec4 shown(Vec3 color) const;

  gpu::Device& device_;
  GpuBuffer buffer_;
  Block block_{};
  std::optional<double> lastSeconds_;
};

}  // namespace tercet::detail
