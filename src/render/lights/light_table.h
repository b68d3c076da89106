#pragma once

#include <span>
#include <vector>

#include "frame/lights/light_changes.h"
#include "render/render_scene.h"

namespace tercet::detail {

// The render thread's copy of the lights that are on. Point and spot lights are entered in the scene, where culling
// finds them; the others reach everywhere, and are listed.
class LightTable {
 public:
  explicit LightTable(RenderScene& scene) : scene_(scene) {}

  // After the scene has had the packet.
  void apply(const LightRecord& record);

  const LightRecord& operator[](std::uint32_t slot) const { return records_[places_[slot]]; }

  // Their slots, in order.
  std::span<const std::uint32_t> globals() const { return globals_; }

  bool shows(std::uint32_t slot, std::uint32_t layers) const { return (scene_.shownLayers(slot) & layers) != 0; }

 private:
  void store(const LightRecord& record);
  void list(const LightRecord& record);
  void bound(const LightRecord& record);

  RenderScene& scene_;
  std::vector<LightRecord> records_;
  SparseColumn<std::uint32_t> places_{kNone};  // in `records_`, by slot
  std::vector<std::uint32_t> globals_;
};

}  // namespace tercet::detail
