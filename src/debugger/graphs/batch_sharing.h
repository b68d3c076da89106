#pragma once

#include <tercet/scene/geometry.h>

#include <string>

#include "frame/reports/reports.h"

namespace tercet::detail {

// Null for plain white.
const Material* materialOfPart(const MeshRenderer& renderer, std::size_t part);

// Names for one part of what a MeshRenderer draws. A part that its mesh lacks has the names of the whole.
std::string meshTitle(const MeshRenderer& renderer, std::size_t part);
std::string materialTitle(const MeshRenderer& renderer, std::size_t part);
std::string effectTitle(const MeshRenderer& renderer, std::size_t part);

// The rows, of the main view, that draw the object.
std::vector<std::size_t> rowsOf(const BatchReport& report, const Spatial& object);

// One thing that keeps two objects out of one batch.
struct Obstacle {
  enum class Kind : std::uint8_t { NotVisible, Mesh, Material, Effect, Level, Mirrored, BlendedOrder, Changed };

  Kind kind{};
  std::string text{};
};

// Empty if the main view drew them together in every draw that had either.
std::vector<Obstacle> obstaclesToSharing(const BatchReport& report, const Spatial& first, const Spatial& second);

}  // namespace tercet::detail
