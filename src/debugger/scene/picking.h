#pragma once

#include <tercet/world/world.h>

#include <optional>

#include "debugger/scene_view.h"

namespace tercet::detail {

struct Pick {
  Ref<Spatial> object{};
  float distance = 0;
  Vec3 normal = kUp;  // in the world, towards the eye
};

// The nearest drawn triangle, line or point on a ray of the view; colliders play no part. It visits every shown object,
// so that no structure need be kept up for the sake of a click.
std::optional<Pick> pickMesh(World& world, const SceneView& view, const Ray& ray);

// The parts of an animated object as it is posed now, in its own space. Empty for any other object.
std::vector<MeshData> posedParts(World& world, std::uint32_t slot);

}  // namespace tercet::detail
