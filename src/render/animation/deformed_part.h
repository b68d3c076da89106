#pragma once

#include "assets/animation/rig.h"

namespace tercet::detail {

// One part of an AnimatedMesh as the vertex shader takes it. deform.hlsli describes the records.
struct DeformedPart {
  MeshData vertices{};  // as the file has them, before any pose
  std::vector<Vec4> records{};
  std::vector<std::uint32_t> recordOf{};  // where each vertex's starts
};

DeformedPart deformedPart(const Rig& rig, const Rig::Part& part);

}  // namespace tercet::detail
