#pragma once

#include <tercet/frame/stats.h>

#include "render/culler.h"
#include "render/gpu_buffer.h"
#include "render/lights/light_grid.h"
#include "render/lights/light_table.h"
#include "render/lights/shadow_atlas.h"

namespace tercet::detail {

// Gives each camera the lights that reach its view.
class Lighting {
 public:
  Lighting(gpu::Device& device, RenderScene& scene, const Culler& culler);

  // After the scene has had the packet.
  void apply(const Packet& packet);

  // Sends the lights that the view has, and returns the shadows that must be drawn before it.
  std::span<const ShadowView> prepare(const View& view, std::span<const DrawList::Light> found, FrameStats& stats);

  // Of the view that was prepared last. Its other directional lights are in the list.
  const Sun& sun() const { return sun_; }
  Vec3 ambient() const { return ambient_; }
  std::span<const PlacedLight> locals() const { return locals_; }

  // Once the shadows have been drawn.
  void bindShadows();

 private:
  std::size_t gatherGlobals(const View& view);
  void addSun(Sun sun);
  void gatherLocals(const View& view, std::span<const DrawList::Light> found);
  void addRows(PlacedLight& light, bool all);
  std::size_t send(std::size_t globalCount);

  gpu::Device& device_;
  const Culler& culler_;
  LightTable table_;
  LightSettings settings_;
  Sun stageSun_;
  Vec3 stageAmbient_{0};

  // For one view.
  Sun sun_;
  Vec3 ambient_{0};
  std::vector<std::uint64_t> order_;
  std::vector<PlacedLight> locals_;
  std::vector<Vec4> rows_;
  LightGrid grid_;
  ShadowAtlas shadows_;
  GpuBuffer constantBuffer_, rowBuffer_, gridBuffer_;
};

}  // namespace tercet::detail
